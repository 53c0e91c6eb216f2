#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/affine.hpp"
#include "workers/minlp/solvers/spatial/relaxation/relaxation.hpp"

namespace tourney::workers::minlp {

/// A Separator finds one family of cuts that tighten the relaxation beyond its envelopes.
class Separator {
 public:
  virtual ~Separator() = default;

  /// Appends inequalities that hold for all solutions in `box`, and that the point of its solved
  /// relaxation is likely to violate. Returns an estimate of the microseconds that this took.
  virtual double separate(Relaxation& relaxation, const Box& box,
                          std::vector<Inequality>& cuts) = 0;
};

/// A binary is only worth a cut if it is farther than this from both its values.
inline constexpr double min_cut_fractionality = 1e-4;

inline bool is_fractional_binary(double value) {
  return std::min(value, 1 - value) > min_cut_fractionality;
}

/// Returns the term in the LP's own variables. A sum that has no column is written out.
inline Affine in_columns(Term term, const Reformulation& problem, const Relaxation& relaxation) {
  if (relaxation.program().has_column(term.variable)) return {{term}};
  const Definition& sum = problem.definitions[term.variable];
  return term.coefficient * Affine{sum.terms, sum.constant};
}

/// Appends the cut that `room` is not negative, where `room` was multiplied out in floating point
/// and is not yet normalised. The cut is loosened by what rounding can have added up to on the box.
inline void add_rounded_cut(Affine room, const Box& box, std::vector<Inequality>& cuts) {
  // Each coefficient comes from a few operations, and this is hundreds of their errors.
  constexpr double margin_share = 1e-13;
  double size = std::abs(room.constant);
  for (const auto& [variable, coefficient] : room.terms)
    size += multiply_up(std::abs(coefficient), box[variable].magnitude());
  room.normalise();
  if (std::isfinite(size))
    cuts.push_back({std::move(room.terms), -room.constant - margin_share * size});
}

}  // namespace tourney::workers::minlp
