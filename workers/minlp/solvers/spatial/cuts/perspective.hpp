#pragma once

#include "workers/minlp/solvers/spatial/cuts/separator.hpp"
#include "workers/minlp/solvers/spatial/tightening/implications.hpp"

namespace tourney::workers::minlp {

/// Separates estimators of a function whose operands a binary switches off, that is, fixes.
class PerspectiveSeparator : public Separator {
 public:
  PerspectiveSeparator(const Reformulation& problem, const Relaxation& relaxation,
                       const Implications& implications, const Box& root);

  double separate(Relaxation& relaxation, const Box& box, std::vector<Inequality>& cuts) override;

 private:
  struct Switched {
    /// A single operator is a piece with no inner auxiliaries.
    ConvexPiece function;
    Index binary = 0;
    /// The binary has this value when the leaves are fixed.
    std::size_t off = 0;
  };

  /// Returns an estimator that holds while the function is switched on, and is tightest for the
  /// share of the point that is.
  std::optional<Inequality> estimator(const Switched& switched, const Point& point, const Box& box);

  const Reformulation& problem_;
  const Implications& implications_;
  std::vector<Switched> switched_;
  /// These are scratch space, valid only for the variables of one function.
  Box on_box_;
  Point on_point_;
};

}  // namespace tourney::workers::minlp
