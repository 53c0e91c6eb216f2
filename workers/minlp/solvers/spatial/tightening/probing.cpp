#include "workers/minlp/solvers/spatial/tightening/probing.hpp"

#include <algorithm>

// Probing (Savelsbergh, 1994) fixes a binary to 0 and to 1, and propagates each. If one value is
// infeasible, the binary takes the other. Otherwise the bounds that differ between the two are
// recorded, for several kinds of cuts.

namespace tourney::workers::minlp {
namespace {

/// Probing may visit this many operands. A count, unlike a time, is the same on every machine.
constexpr std::int64_t probing_budget = 3'000'000;
/// This limits the memory of the implications to some tens of megabytes.
constexpr std::size_t max_implications = 500'000;

/// Tells whether the ranges of a sum say more than those of its terms do. They can if the sum is
/// restricted, and only one of the two states needs that restriction.
bool is_informative(const Reformulation& problem, const Implication& implication) {
  if (problem.definitions[implication.variable].operation != Operation::sum) return true;
  const Interval given = problem.box[implication.variable];
  const auto& [off, on] = implication.ranges;
  return off.width() == 0 || on.width() == 0 ||
         (off.lower > given.lower) != (on.lower > given.lower) ||
         (off.upper < given.upper) != (on.upper < given.upper);
}

}  // namespace

std::optional<Implications> probe_binaries(const Reformulation& problem, Propagator& propagator,
                                           Box& box, const std::atomic<bool>& stop) {
  Implications implications(problem.originals);
  const std::int64_t limit = propagator.work() + probing_budget;
  std::size_t count = 0;
  std::vector<Implication> found;
  // This has each variable's position in `found`, unless that holds another variable.
  std::vector<std::size_t> positions(problem.size());
  for (Index binary = 0; binary < problem.originals && propagator.work() < limit && !stop;
       ++binary) {
    if (!problem.integer[binary] || box[binary] != Interval{0, 1}) continue;
    found.clear();
    std::array<bool, 2> feasible{};
    for (const std::size_t value : {0U, 1U}) {
      feasible[value] =
          propagator.try_change(box, {binary, Interval::of(static_cast<double>(value))});
      for (const auto& [variable, before] : propagator.trail()) {
        std::size_t& position = positions[variable];
        if (position >= found.size() || found[position].variable != variable) {
          position = found.size();
          found.push_back({variable, {before, before}});
        }
        found[position].ranges[value] = box[variable];
      }
      propagator.undo(box);
    }
    if (!feasible[0] && !feasible[1]) return std::nullopt;
    for (const auto& [variable, ranges] : found)
      box[variable] =
          feasible[0] && feasible[1] ? hull(ranges[0], ranges[1]) : ranges[feasible[0] ? 0 : 1];
    if (!feasible[0] || !feasible[1] || count > max_implications) continue;
    std::erase_if(found, [&](const Implication& implication) {
      return !is_informative(problem, implication);
    });
    std::ranges::sort(found, {}, &Implication::variable);
    implications[binary] = found;
    count += found.size();
  }
  return implications;
}

}  // namespace tourney::workers::minlp
