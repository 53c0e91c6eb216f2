#include "workers/minlp/solvers/spatial/heuristics/heuristics.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "workers/minlp/solvers/spatial/branching/candidates.hpp"

namespace tourney::workers::minlp {

void Heuristics::try_guess(const Box& root) {
  Point guess;
  for (Index variable = 0; variable < problem_.originals; ++variable) {
    const double start = model_.variables[variable].start;
    guess.push_back(std::isfinite(start) ? start / problem_.units[variable] : 0);
  }
  bounder_.incumbent.offer(guess);
  complete(root, guess);
}

bool Heuristics::affordable(double spent, double share) const {
  share *= bounder_.incumbent.exists() ? std::max(0.15, 1 - 0.1 * failures_) : 2;
  return spent <= share * (bounder_.work() - dive_work_);
}

std::uint64_t Heuristics::assignment_of(const Point& point) const {
  std::uint64_t hash = 0;
  for (Index variable = 0; variable < problem_.originals; ++variable) {
    if (!problem_.integer[variable]) continue;
    hash = Random(hash, std::bit_cast<std::uint64_t>(std::round(point[variable]) + 0.0)).next();
  }
  return hash;
}

void Heuristics::try_node(const Box& root, const Box& box, const WarmStart& start) {
  const Point point = bounder_.relaxation.point();
  if (fractional_integers(problem_, point).empty()) {
    const bool fresh = !tried_.contains(assignment_of(point));
    if (affordable(local_.work(), fresh ? 1 : 0.2))
      complete(fresh || attempts_ % 2 == 0 ? root : box, point);
    return;
  }
  if (affordable(local_.work(), 0.1)) {
    const double before = bounder_.work();
    // The rounding of the relaxation's point, or every so often of a local optimum's.
    complete(root, attempts_ % 8 == 2 ? local_.solve(box, point) : point);
    dive_work_ += bounder_.work() - before;
  }
  if (!affordable(dive_work_, 0.1)) return;
  const double before = bounder_.work();
  dive(root, box, start);
  dive_work_ += bounder_.work() - before;
}

bool Heuristics::round(Box& box, const Point& point) {
  const auto fix = [&](Index variable, Interval to) {
    heed(bounder_.stop);
    box[variable] = meet(box[variable], to);
    return bounder_.propagate(box, {variable});
  };
  const auto size = [&](Index variable) { return std::abs(box[variable].clamp(point[variable])); };
  for (const auto& [order, members] : model_.ordered_sets) {
    // The window that is left free starts at this place.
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
  for (Index variable = 0; variable < problem_.originals; ++variable) {
    const Variable& declared = model_.variables[variable];
    const Interval on{declared.lower, declared.upper};
    const bool nearer_on = on.excess(box[variable].clamp(point[variable])) < size(variable);
    if (declared.semicontinuous && !fix(variable, nearer_on ? on : Interval{0, 0})) return false;
  }
  std::vector<Index> integers;
  for (Index variable = 0; variable < problem_.originals; ++variable) {
    if (problem_.integer[variable]) integers.push_back(variable);
  }
  // The surest first; and as a one settles more than a zero does, ones before zeros.
  std::ranges::stable_sort(integers, {}, [&](Index variable) {
    const double value = point[variable];
    return box[variable] == Interval{0, 1} ? 1 - value : std::abs(value - std::round(value));
  });
  // A second try needs a copy of the box, which a very large model cannot afford each time.
  const bool second_tries = integers.size() * box.size() < 100'000'000;
  Box before;
  for (const Index variable : integers) {
    if (box[variable].width() == 0) continue;
    const double nearest = box[variable].clamp(std::round(point[variable]));
    const bool up =
        point[variable] > nearest ? nearest < box[variable].upper : nearest == box[variable].lower;
    if (second_tries) before = box;
    if (fix(variable, Interval::of(nearest))) continue;
    if (!second_tries) return false;
    box = before;
    if (!fix(variable, Interval::of(nearest + (up ? 1 : -1)))) return false;
  }
  return true;
}

void Heuristics::complete(Box box, const Point& point) {
  ++attempts_;
  if (!round(box, point)) return;
  Point start(point.begin(), point.begin() + problem_.originals);
  for (Index variable = 0; variable < problem_.originals; ++variable) {
    start[variable] = box[variable].clamp(start[variable]);
  }
  const bool fresh = tried_.insert(assignment_of(start)).second;
  bool improved = bounder_.incumbent.offer(start);
  // Vertices of the relaxation tend to lead to the same local optimum again.
  if (!fresh && random_.below(3) == 0) {
    for (Index variable = 0; variable < problem_.originals; ++variable) {
      const double reach = 10 * (1 + std::abs(start[variable]));
      const Interval near = meet(box[variable], {start[variable] - reach, start[variable] + reach});
      start[variable] = near.lower + random_.uniform() * near.width();
    }
  }
  const double before = bounder_.incumbent.value();
  if (bounder_.incumbent.offer(local_.solve(box, start))) {
    improved = improved || before - bounder_.incumbent.value() > bounder_.incumbent.tolerance();
  }
  failures_ = improved ? 0 : failures_ + 1;
}

void Heuristics::dive(const Box& root, Box box, WarmStart start) {
  Relaxation& relaxation = bounder_.relaxation;
  const std::size_t rule = random_.below(3);
  const Point& guide = bounder_.incumbent.solution();
  Point point = relaxation.point();
  for (Index depth = 0; depth <= 2 * problem_.originals && !bounder_.stop; ++depth) {
    const std::vector<Index> open = fractional_integers(problem_, point);
    if (open.empty()) {
      if (!tried_.contains(assignment_of(point))) complete(root, point);
      return;
    }
    // Towards the incumbent, the nearest whole number, or upwards.
    const auto target = [&](Index variable) {
      const double value = point[variable];
      const bool up = rule == 0 && !guide.empty() ? guide[variable] > value
                                                  : rule == 1 || std::round(value) > value;
      return up ? std::ceil(value) : std::floor(value);
    };
    const Index chosen = std::ranges::min(
        open, {}, [&](Index variable) { return std::abs(target(variable) - point[variable]); });
    const double value = point[chosen];
    bool feasible = false;
    for (const bool up : {target(chosen) > value, target(chosen) < value}) {
      Box inner = box;
      inner[chosen] = meet(inner[chosen], up ? Interval{std::ceil(value), infinity}
                                             : Interval{-infinity, std::floor(value)});
      if (!bounder_.propagate(inner, {chosen})) continue;
      relaxation.load(inner, start);
      feasible = bounder_.cut(inner, bounder_.solve(inner, -infinity), 1) < infinity &&
                 relaxation.has_point();
      if (!feasible) continue;
      box = std::move(inner);
      break;
    }
    if (!feasible) return;
    point = relaxation.point();
    start = relaxation.warm_start();
  }
}

}  // namespace tourney::workers::minlp
