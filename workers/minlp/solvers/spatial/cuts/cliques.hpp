#pragma once

#include "workers/minlp/solvers/spatial/cuts/separator.hpp"
#include "workers/minlp/solvers/spatial/tightening/implications.hpp"

namespace tourney::workers::minlp {

/// Separates the cuts that say that at most one of some binaries, or of their negations, is 1.
class CliqueSeparator : public Separator {
 public:
  CliqueSeparator(const Reformulation& problem, const Implications& implications, const Box& root);

  double separate(Relaxation& relaxation, const Box& box, std::vector<Inequality>& cuts) override;

 private:
  /// The literal 2 x + v says that binary x has the value v. This lists, in ascending order, the
  /// literals that each one rules out.
  std::vector<std::vector<Index>> conflicts_;
};

}  // namespace tourney::workers::minlp
