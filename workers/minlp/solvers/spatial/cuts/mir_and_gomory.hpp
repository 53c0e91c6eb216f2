#pragma once

#include "workers/minlp/solvers/spatial/cuts/separator.hpp"
#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"
#include "workers/minlp/solvers/spatial/relaxation/duality.hpp"
#include "workers/minlp/solvers/spatial/tightening/implications.hpp"

namespace tourney::workers::minlp {

/// Returns mixed-integer rounding cuts that `point` violates, the most efficacious first. They hold
/// for all points of the box and the rows whose `integer` variables are whole. They come from the
/// `tableau` combinations, which gives Gomory's cuts, and from short sums of binding rows. Any
/// combination gives a valid cut, so the tableau need not be exact.
std::vector<Inequality> mir_and_gomory_cuts(const Rows& rows, const Box& box,
                                            const std::vector<bool>& integer, const Point& point,
                                            const std::vector<Combination>& tableau,
                                            const std::atomic<bool>& stop = never_stop);

/// Separates those cuts from the relaxation's rows and tableau, and from the implied bounds.
class MirSeparator : public Separator {
 public:
  MirSeparator(const Reformulation& problem, const Implications& implications)
      : problem_(problem), implications_(implications) {}

  double separate(Relaxation& relaxation, const Box& box, std::vector<Inequality>& cuts) override;

 private:
  const Reformulation& problem_;
  const Implications& implications_;
};

}  // namespace tourney::workers::minlp
