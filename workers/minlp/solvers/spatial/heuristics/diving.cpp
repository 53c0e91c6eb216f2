#include "workers/minlp/solvers/spatial/heuristics/diving.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "workers/minlp/solvers/spatial/branching/candidates.hpp"
#include "workers/minlp/solvers/spatial/heuristics/rounding.hpp"
#include "workers/minlp/solvers/spatial/heuristics/sequential_lp.hpp"

// Diving heuristics, on the LP (Berthold, 2006) and on the nonlinear program (Bonami and Gonçalves,
// 2012). Each tries the other side of a rounding that fails, but goes no further back.

namespace tourney::workers::minlp {
namespace {

/// A general integer may be rounded more than once, so a dive's depth needs a limit.
constexpr Index dive_steps_per_variable = 2;
/// With many fractional integers, one in this many is rounded before the next solve.
constexpr std::size_t fractional_per_rounding = 30;
/// A nonlinear dive only has to stay feasible and roughly optimal, so its solves are short.
constexpr int slp_steps_per_dive_step = 6;
/// It gives up after this many roundings in a row that left it infeasible.
constexpr int max_infeasible_dive_steps = 3;
/// A local solver leaves an integer at its bound less exactly than an LP does.
constexpr double local_fractionality = 1e-4;

/// A guided dive rounds towards the incumbent, or to the nearest whole number if there is none. A
/// random one rounds up as often as the fractional part says.
enum class DiveRule : std::uint8_t { guided, upwards, nearest, random };

struct DiveStep {
  Index variable;
  bool up;
  double distance;

  [[nodiscard]] BoundChange change(const Point& point, bool other_way = false) const {
    const double value = point[variable];
    return {variable, up != other_way ? Interval{std::ceil(value), infinity}
                                      : Interval{-infinity, std::floor(value)}};
  }
};

/// Returns a rounding of each fractional integer, the shortest first.
std::vector<DiveStep> dive_steps(const Bounder& bounder, const Point& point, DiveRule rule,
                                 Random& random) {
  const Point& guide = bounder.incumbent.solution();
  std::vector<DiveStep> steps;
  for (const Index variable : fractional_integers(bounder.problem, point)) {
    const double value = point[variable];
    const double fraction = value - std::floor(value);
    const bool up = rule == DiveRule::guided && !guide.empty()
                        ? guide[variable] > value
                        : rule == DiveRule::upwards ||
                              fraction > (rule == DiveRule::random ? random.uniform() : 0.5);
    steps.push_back(
        {variable, up,
         (up ? 1 - fraction : fraction) * (rule == DiveRule::random ? random.uniform() : 1)});
  }
  std::ranges::stable_sort(steps, {}, &DiveStep::distance);
  return steps;
}

}  // namespace

std::optional<Point> dive_on_relaxation(Bounder& bounder, Box box, WarmStart start, Point point,
                                        Random& random, double work_limit) {
  Relaxation& relaxation = bounder.relaxation;
  constexpr std::array rules{DiveRule::guided, DiveRule::upwards, DiveRule::nearest,
                             DiveRule::random};
  const DiveRule rule = rules[random.below(rules.size())];
  const auto descend = [&](std::span<const DiveStep> steps, bool other_way) {
    Box inner = box;
    if (!bounder.try_change(inner, steps.front().change(point, other_way))) return false;
    for (const DiveStep& step : steps.subspan(1)) bounder.try_change(inner, step.change(point));
    relaxation.load(inner, start);
    if (bounder.cut(inner, bounder.solve(inner, -infinity), 1, Bounder::Cuts::envelopes) ==
            infinity ||
        !relaxation.has_point())
      return false;
    box = std::move(inner);
    return true;
  };
  for (Index depth = 0;
       depth <= dive_steps_per_variable * bounder.problem.originals && bounder.work() < work_limit;
       ++depth) {
    const std::vector<DiveStep> steps = dive_steps(bounder, point, rule, random);
    if (steps.empty()) break;
    const auto several = std::span(steps).first(1 + steps.size() / fractional_per_rounding);
    if (!(several.size() > 1 && descend(several, false)) && !descend(several.first(1), false) &&
        !descend(several.first(1), true))
      return std::nullopt;
    point = relaxation.point();
    start = relaxation.warm_start();
  }
  return point;
}

NonlinearDive dive_on_model(Bounder& bounder, Box& box, Point point, double budget) {
  const Reformulation& problem = bounder.problem;
  SequentialLp lps(problem, box, bounder.stop);
  for (int infeasible = 0; infeasible < max_infeasible_dive_steps && lps.work() < budget;) {
    std::vector<Index> open = integers_to_round(problem, box, point);
    std::erase_if(open, [&](Index variable) {
      return std::abs(point[variable] - std::round(point[variable])) <= local_fractionality;
    });
    if (open.empty()) break;
    // The first is the largest of the binaries, so it is tried as a one even if it is small.
    const Index variable = open.front();
    const double value = point[variable];
    const bool up = box[variable] == Interval{0, 1} || std::round(value) > value;
    std::optional<std::pair<Box, Point>> reached;
    bool feasible = false;
    for (const bool other_way : {false, true}) {
      Box inner = box;
      if (feasible ||
          !bounder.try_change(inner, DiveStep{variable, up, 0}.change(point, other_way)))
        continue;
      Point next = point;
      feasible = lps.optimise(inner, next, slp_steps_per_dive_step);
      if (feasible || !reached) reached.emplace(std::move(inner), std::move(next));
    }
    if (!reached) break;
    std::tie(box, point) = std::move(*reached);
    infeasible = feasible ? 0 : infeasible + 1;
  }
  return {std::move(point), lps.work()};
}

}  // namespace tourney::workers::minlp
