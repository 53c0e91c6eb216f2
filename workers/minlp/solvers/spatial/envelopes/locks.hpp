#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

/// Records from which sides each variable must be held to its definition. Minimising pushes the
/// objective's terms down, so they need underestimators; an overestimator would never bind.
/// Operands inherit the locks of their users, by monotonicity.
class Locks {
 public:
  explicit Locks(Index size) : sides_(size) {}

  /// Returns the locks that the objective and the restrictions cause anywhere in `box`.
  static Locks of(const Reformulation& problem, const Box& box);

  void add(Index variable, Side side) { sides_[variable] |= bit(side); }
  [[nodiscard]] bool has(Index variable, Side side) const {
    return (sides_[variable] & bit(side)) != 0;
  }
  [[nodiscard]] bool any(Index variable) const { return sides_[variable] != 0; }

  /// Passes the locks of each auxiliary on to its operands.
  void spread(const Reformulation& problem, const Box& box);

 private:
  static std::uint8_t bit(Side side) { return side == Side::below ? 1 : 2; }

  std::vector<std::uint8_t> sides_;
};

inline constexpr std::array both_sides{Side::below, Side::above};

}  // namespace tourney::workers::minlp
