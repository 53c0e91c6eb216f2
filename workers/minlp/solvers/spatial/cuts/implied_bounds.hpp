#pragma once

#include "workers/minlp/solvers/spatial/cuts/separator.hpp"
#include "workers/minlp/solvers/spatial/tightening/implications.hpp"

namespace tourney::workers::minlp {

/// Separates the cuts that interpolate between a variable's bounds for the two values of a binary.
class ImpliedBoundSeparator : public Separator {
 public:
  ImpliedBoundSeparator(const Reformulation& problem, const Implications& implications)
      : problem_(problem), implications_(implications) {}

  double separate(Relaxation& relaxation, const Box& box, std::vector<Inequality>& cuts) override;

 private:
  const Reformulation& problem_;
  const Implications& implications_;
};

/// Returns the implied bounds of continuous variables that are nearest the point, where they are
/// nearer than the variable's own. Each has the variable's term, and then the binary's.
std::vector<Inequality> nearest_variable_bounds(const Reformulation& problem,
                                                const Implications& implications, const Box& box,
                                                const Point& point);

}  // namespace tourney::workers::minlp
