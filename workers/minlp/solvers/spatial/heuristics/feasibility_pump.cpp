#include "workers/minlp/solvers/spatial/heuristics/feasibility_pump.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "workers/minlp/solvers/spatial/branching/candidates.hpp"
#include "workers/minlp/solvers/spatial/heuristics/rounding.hpp"
#include "workers/minlp/solvers/spatial/reformulation/affine.hpp"

// The feasibility pump (Fischetti, Glover and Lodi, 2005) rounds the LP's point, and finds the LP's
// point nearest that rounding, in turns. The rounding propagates (Fischetti and Salvagnin, 2009),
// the objective fades out slowly (Achterberg and Berthold, 2007), and the nonlinear constraints
// come in as cuts (Bonami, Cornuéjols, Lodi and Margot, 2009).

namespace tourney::workers::minlp {
namespace {

/// The objective's share of the cost starts at random up to 1, and is multiplied by this in each
/// turn.
constexpr double objective_fading = 0.8;
/// A rounding that comes up again has up to this many of its doubtful integers turned round.
constexpr std::size_t max_pump_flips = 20;
/// An integer that is whole already is turned round as if it were up to this far off.
constexpr double pump_flip_noise = 0.3;
/// The pump seldom succeeds after more turns, and a new start does better.
constexpr int max_pump_turns = 100;
/// Each turn adds this many rounds of cuts.
constexpr int pump_cut_rounds = 2;

/// Returns the whole values that the integers are to go to. Where propagation is at a dead end,
/// that is the nearest.
Point pump_target(Bounder& bounder, Box box, const Point& point) {
  Point target(bounder.problem.originals);
  for (const Index variable : integers_to_round(bounder.problem, box, point)) {
    round_integer(bounder, box, variable, point[variable]);
    target[variable] = box[variable].clamp(std::round(point[variable]));
  }
  return target;
}

void turn_round(Point& target, const Point& point, const Box& box,
                const std::vector<Index>& integers, Random& random) {
  std::vector<std::pair<double, Index>> doubts;
  doubts.reserve(integers.size());
  for (const Index variable : integers)
    doubts.emplace_back(
        std::abs(target[variable] - point[variable]) + pump_flip_noise * random.uniform(),
        variable);
  std::ranges::sort(doubts, std::greater<>());
  doubts.resize(std::min(doubts.size(), 1 + random.below(max_pump_flips)));
  for (const auto& [doubt, variable] : doubts) {
    const bool up = point[variable] > target[variable] || target[variable] == box[variable].lower;
    target[variable] = box[variable].clamp(target[variable] + (up ? 1 : -1));
  }
}

/// Returns the distance from the target, as far as it is linear near `point`, plus a share of the
/// objective.
Affine pump_cost(const Reformulation& problem, const Box& box, const std::vector<Index>& integers,
                 const Point& target, const Point& point, double objective_share) {
  Affine cost;
  for (const Index variable : integers) {
    const double to = target[variable];
    const double side = to == box[variable].lower   ? 1
                        : to == box[variable].upper ? -1
                                                    : point[variable] - to;
    if (std::abs(side) > default_fractionality)
      cost.terms.push_back({variable, std::copysign(1 - objective_share, side)});
  }
  const Affine objective{problem.definitions[problem.objective].terms};
  double length = 0;
  for (const Term& term : objective.terms) length = std::hypot(length, term.coefficient);
  if (length > 0)
    cost.add(objective, objective_share * std::sqrt(static_cast<double>(integers.size())) / length);
  cost.normalise();
  return cost;
}

}  // namespace

std::optional<Point> pump_feasibility(Bounder& bounder, const Box& box, const WarmStart& start,
                                      Point point, Random& random, double work_limit) {
  const Reformulation& problem = bounder.problem;
  Relaxation& relaxation = bounder.relaxation;
  const std::vector<Index> integers = integers_to_round(problem, box, point);
  relaxation.load(box, start);
  std::set<Point> targets;
  std::optional<Point> found;
  double objective_share = random.uniform();
  for (int turn = 0; !found && turn < max_pump_turns && bounder.work() < work_limit; ++turn) {
    Point target = pump_target(bounder, box, point);
    if (!targets.insert(target).second) turn_round(target, point, box, integers, random);
    objective_share *= objective_fading;
    relaxation.program().set_cost(
        pump_cost(problem, box, integers, target, point, objective_share).terms);
    relaxation.solve(box, {}, LpMethod::primal);
    for (int round = 0;
         round < pump_cut_rounds && relaxation.has_point() && relaxation.separate(box) > 0; ++round)
      relaxation.solve(box);
    if (!relaxation.has_point()) break;
    point = relaxation.point();
    if (fractional_integers(problem, point).empty()) found = point;
    relaxation.load(box, relaxation.warm_start());
  }
  relaxation.program().set_cost(problem.definitions[problem.objective].terms);
  return found;
}

}  // namespace tourney::workers::minlp
