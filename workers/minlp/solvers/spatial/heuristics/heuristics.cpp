#include "workers/minlp/solvers/spatial/heuristics/heuristics.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>

#include "workers/minlp/solvers/spatial/branching/candidates.hpp"

// There are two primal heuristics. One rounds the discrete variables one at a time, propagating
// after each, and solves the remaining NLP locally. The other dives: it rounds one fractional
// integer at a time and solves the relaxation again. Each runs only while its work is below a share
// of the search's.

namespace tourney::workers::minlp {
namespace {

/// Local solves may take these shares of the search's work. An integral point with a new assignment
/// is the most promising start, and a fractional point the least.
constexpr double new_assignment_share = 1;
constexpr double known_assignment_share = 0.2;
constexpr double fractional_point_share = 0.1;
/// Dives and the propagation of roundings may take this share.
constexpr double dive_share = 0.1;
/// Each failure in a row takes this much off the shares, down to a floor. They are boosted while
/// there is no solution, since nothing can be pruned by bound until then.
constexpr double share_lost_per_failure = 0.1;
constexpr double min_share_factor = 0.15;
constexpr double no_incumbent_boost = 2;
/// One attempt in this many rounds a local optimum of the continuous problem, which is a better
/// guide than the LP's point but takes a further solve. The phase lets cheaper attempts go first.
constexpr int local_rounding_period = 8;
constexpr int local_rounding_phase = 2;
/// Trying an integer's other neighbour needs a copy of the box, which a very large model cannot
/// afford for each integer.
constexpr std::size_t max_copied_intervals = 100'000'000;
/// Vertices of the relaxation tend to lead to the same local optimum again. So one in this many
/// repeated assignments starts at random, within a multiple of each value's size.
constexpr int random_start_odds = 3;
constexpr double random_start_reach = 10;
/// A general integer may be rounded more than once, so a dive's depth needs a limit.
constexpr Index dive_steps_per_variable = 2;

}  // namespace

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
  share *= bounder_.incumbent.exists()
               ? std::max(min_share_factor, 1 - share_lost_per_failure * failures_)
               : no_incumbent_boost;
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
    // A new assignment is solved on the root's box. A known one alternates with the node's box,
    // which may hold another local optimum.
    const bool fresh = !tried_.contains(assignment_of(point));
    if (affordable(local_.work(), fresh ? new_assignment_share : known_assignment_share))
      complete(fresh || attempts_ % 2 == 0 ? root : box, point);
    return;
  }
  if (affordable(local_.work(), fractional_point_share)) {
    const double before = bounder_.work();
    complete(root, attempts_ % local_rounding_period == local_rounding_phase
                       ? local_.solve(box, point)
                       : point);
    dive_work_ += bounder_.work() - before;
  }
  if (!affordable(dive_work_, dive_share)) return;
  const double before = bounder_.work();
  dive(root, box, start);
  dive_work_ += bounder_.work() - before;
}

bool Heuristics::round(Box& box, const Point& point) {
  const auto fix = [&](Index variable, Interval to) {
    throw_if_stopped(bounder_.stop);
    box[variable] = intersect(box[variable], to);
    return bounder_.propagate(box, {variable});
  };
  const auto size = [&](Index variable) { return std::abs(box[variable].clamp(point[variable])); };
  for (const auto& [order, members] : model_.ordered_sets) {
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
  // The surest go first. As a one settles more than a zero does, ones go before zeros.
  std::ranges::stable_sort(integers, {}, [&](Index variable) {
    const double value = point[variable];
    return box[variable] == Interval{0, 1} ? 1 - value : std::abs(value - std::round(value));
  });
  const bool second_tries = integers.size() * box.size() < max_copied_intervals;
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
  if (!fresh && random_.below(random_start_odds) == 0) {
    for (Index variable = 0; variable < problem_.originals; ++variable) {
      const double reach = random_start_reach * (1 + std::abs(start[variable]));
      const Interval near =
          intersect(box[variable], {start[variable] - reach, start[variable] + reach});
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
  enum class Rule : std::uint8_t { guided, upwards, nearest };
  constexpr std::array rules{Rule::guided, Rule::upwards, Rule::nearest};
  const Rule rule = rules[random_.below(rules.size())];
  const Point& guide = bounder_.incumbent.solution();
  Point point = relaxation.point();
  for (Index depth = 0; depth <= dive_steps_per_variable * problem_.originals && !bounder_.stop;
       ++depth) {
    const std::vector<Index> open = fractional_integers(problem_, point);
    if (open.empty()) {
      if (!tried_.contains(assignment_of(point))) complete(root, point);
      return;
    }
    // A guided dive rounds towards the incumbent, or to the nearest whole number if there is none.
    const auto target = [&](Index variable) {
      const double value = point[variable];
      const bool up = rule == Rule::guided && !guide.empty()
                          ? guide[variable] > value
                          : rule == Rule::upwards || std::round(value) > value;
      return up ? std::ceil(value) : std::floor(value);
    };
    const Index chosen = std::ranges::min(
        open, {}, [&](Index variable) { return std::abs(target(variable) - point[variable]); });
    const double value = point[chosen];
    bool feasible = false;
    for (const bool up : {target(chosen) > value, target(chosen) < value}) {
      Box inner = box;
      inner[chosen] = intersect(inner[chosen], up ? Interval{std::ceil(value), infinity}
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
