#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

/// An Implication gives a variable's range if some binary is 0, and if it is 1.
struct Implication {
  Index variable = 0;
  std::array<Interval, 2> ranges;
};

/// This lists, for each of the model's variables, what follows from its two values if it is a
/// binary. A list ascends by variable, and leaves out those whose range does not depend on the
/// binary.
using Implications = std::vector<std::vector<Implication>>;

/// Returns the variable's range in `box` if the binary with these implications has that value.
inline Interval range_given(std::span<const Implication> implications, std::size_t value,
                            Index variable, const Box& box) {
  const auto found = std::ranges::lower_bound(implications, variable, {}, &Implication::variable);
  const bool known = found != implications.end() && found->variable == variable;
  return known ? intersect(box[variable], found->ranges[value]) : box[variable];
}

}  // namespace tourney::workers::minlp
