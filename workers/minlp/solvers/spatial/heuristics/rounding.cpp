#include "workers/minlp/solvers/spatial/heuristics/rounding.hpp"

#include <algorithm>
#include <cmath>

// Rounds one variable at a time and propagates after each, so that later choices respect earlier
// ones (Achterberg, Berthold and Hendel, 2012).

namespace tourney::workers::minlp {

std::vector<Index> integers_to_round(const Reformulation& problem, const Box& box,
                                     const Point& point) {
  std::vector<Index> integers;
  for (Index variable = 0; variable < problem.originals; ++variable) {
    if (problem.integer[variable] && box[variable].width() > 0) integers.push_back(variable);
  }
  // As a one settles more than a zero does, ones go before zeros.
  std::ranges::stable_sort(integers, {}, [&](Index variable) {
    const double value = point[variable];
    return box[variable] == Interval{0, 1} ? 1 - value : std::abs(value - std::round(value));
  });
  return integers;
}

bool round_integer(Bounder& bounder, Box& box, Index variable, double value) {
  if (box[variable].width() == 0) return true;
  const double nearest = box[variable].clamp(std::round(value));
  const bool up = value > nearest ? nearest < box[variable].upper : nearest == box[variable].lower;
  return bounder.try_change(box, {variable, Interval::of(nearest)}) ||
         bounder.try_change(box, {variable, Interval::of(nearest + (up ? 1 : -1))});
}

bool round_discrete(const Model& model, Bounder& bounder, Box& box, const Point& point) {
  if (!bounder.propagate(box, {})) return false;
  const auto fix = [&](Index variable, Interval to) {
    return bounder.try_change(box, {variable, to});
  };
  const auto size = [&](Index variable) { return std::abs(box[variable].clamp(point[variable])); };
  for (const auto& [order, members] : model.ordered_sets) {
    // The heaviest window of members stays free, and starts at this position.
    std::size_t first = 0;
    const auto weight = [&, last = order - 1, &set = members](std::size_t index) {
      return size(set[index]) + size(set[index + last]);
    };
    for (std::size_t index = 1; index + order <= members.size(); ++index) {
      if (weight(index) > weight(first)) first = index;
    }
    for (std::size_t index = 0; index < members.size(); ++index) {
      if ((index < first || index >= first + order) && !fix(members[index], {0, 0})) return false;
    }
  }
  for (Index variable = 0; variable < bounder.problem.originals; ++variable) {
    const Variable& declared = model.variables[variable];
    const Interval on{declared.lower, declared.upper};
    const bool nearer_on = on.excess(box[variable].clamp(point[variable])) < size(variable);
    if (declared.semicontinuous && !fix(variable, nearer_on ? on : Interval{0, 0})) return false;
  }
  return std::ranges::all_of(integers_to_round(bounder.problem, box, point), [&](Index variable) {
    return round_integer(bounder, box, variable, point[variable]);
  });
}

}  // namespace tourney::workers::minlp
