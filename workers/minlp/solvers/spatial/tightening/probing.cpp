#include "workers/minlp/solvers/spatial/tightening/probing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

// Probing (Savelsbergh, 1994) fixes a binary to 0 and to 1, and propagates each. If one value is
// infeasible, the binary takes the other. Otherwise a bound that differs between the two gives an
// implied bound cut, which interpolates between them.

namespace tourney::workers::minlp {
namespace {

/// Probing may visit this many operands. A count, unlike a time, is the same on every machine.
constexpr std::int64_t probing_budget = 1'500'000;
/// Every round of separation scans the cuts, so their number is limited.
constexpr std::size_t max_implications = 50'000;

/// A bound that jumps by more would be a big M, and one that jumps by a smaller share of itself is
/// not worth a cut.
constexpr double max_implied_step = 1e6;
constexpr double min_implied_step_share = 1e-3;
/// Copying and comparing this many intervals is charged as one visit to an operand.
constexpr Index intervals_per_visit = 8;

/// Adds the cut that sign * variable is at least `off` if the binary is 0, and `on` if it is 1.
void add_implication(Index variable, double sign, Index binary, double off, double on,
                     std::vector<Inequality>& found) {
  const double step = std::abs(on - off);
  if (!(step < max_implied_step) || step < min_implied_step_share * std::max(1.0, std::abs(off)) ||
      found.size() >= max_implications) {
    return;
  }
  found.push_back({{{variable, sign}, {binary, add_up(off, -on)}}, off});
}

}  // namespace

std::optional<std::vector<Inequality>> probe_binaries(const Reformulation& problem,
                                                      Propagator& propagator, Box& box,
                                                      const std::atomic<bool>& stop) {
  std::vector<Inequality> found;
  std::int64_t limit = propagator.work() + probing_budget;
  std::array<Box, 2> outcomes;
  auto& [off, on] = outcomes;
  for (Index binary = 0; binary < problem.originals; ++binary) {
    if (!problem.integer[binary] || box[binary] != Interval{0, 1}) continue;
    limit -= problem.size() / intervals_per_visit;
    if (propagator.work() > limit || stop) break;
    std::array<bool, 2> feasible{};
    for (const int value : {0, 1}) {
      outcomes[value] = box;
      outcomes[value][binary] = Interval::of(value);
      feasible[value] = propagator.tighten(outcomes[value], std::array{binary});
    }
    if (!feasible[0] && !feasible[1]) return std::nullopt;
    if (!feasible[0] || !feasible[1]) {
      box = feasible[0] ? off : on;
      continue;
    }
    for (Index variable = 0; variable < problem.size(); ++variable) {
      box[variable] = hull(off[variable], on[variable]);
      if (variable == binary || problem.definitions[variable].operation == Operation::sum) continue;
      add_implication(variable, 1, binary, off[variable].lower, on[variable].lower, found);
      add_implication(variable, -1, binary, -off[variable].upper, -on[variable].upper, found);
    }
  }
  return found;
}

}  // namespace tourney::workers::minlp
