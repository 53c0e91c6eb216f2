#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "base/values/units.hpp"
#include "results/namespace.hpp"

// A run's objective value and dual bound are kept as a lower and an upper bound on the optimum. The
// objective sense says which is which.

namespace tourney::results {

/// Journals store the numeric values, so they must not change.
enum class Sense : std::uint8_t { minimise = 0, maximise = 1 };

inline std::string_view name_of(Sense sense) { return sense == Sense::minimise ? "min" : "max"; }

/// Returns the factor that turns a value of either sense into one where lower is better, and back.
inline double sign_of(Sense sense) { return sense == Sense::minimise ? 1.0 : -1.0; }

/// This is added to the denominator of a relative gap, to keep it finite at an objective of zero.
inline constexpr double gap_epsilon = 1e-3;

/// Solvers print numbers of this size or more to mean "none".
inline constexpr double solver_infinity = 1e20;

/// The optimum lies between these bounds, in the instance's own sense. A missing bound is infinite.
struct Bounds {
  double lb = -infinity;
  double ub = infinity;

  /// Makes bounds from an objective value and a dual bound. Either is left out if it is not finite.
  static Bounds of(Sense sense, double objective, double dual_bound) {
    const double low = sense == Sense::minimise ? dual_bound : objective;
    const double high = sense == Sense::minimise ? objective : dual_bound;
    return {std::isfinite(low) ? low : -infinity, std::isfinite(high) ? high : infinity};
  }

  [[nodiscard]] double objective(Sense sense) const { return sense == Sense::minimise ? ub : lb; }
  [[nodiscard]] double dual_bound(Sense sense) const { return sense == Sense::minimise ? lb : ub; }
  /// Returns these bounds, weakened where they are tighter than `last`. A history holds only what
  /// the solver printed, so no entry may count as better than the run's final, checked bounds.
  [[nodiscard]] Bounds no_tighter_than(Bounds last) const {
    return {std::min(lb, last.lb), std::max(ub, last.ub)};
  }

  [[nodiscard]] bool finite() const { return std::isfinite(lb) && std::isfinite(ub); }

  /// Returns the gap relative to the objective value. It is infinite if either bound is.
  [[nodiscard]] double relative_gap(Sense sense) const {
    return finite() ? std::abs(ub - lb) / (std::abs(objective(sense)) + gap_epsilon) : infinity;
  }

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

}  // namespace tourney::results
