#include "workers/minlp/solvers/spatial/heuristics/neighbourhoods.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "workers/minlp/solvers/spatial/branching/candidates.hpp"
#include "workers/minlp/solvers/spatial/heuristics/rounding.hpp"

// The neighbourhoods are those of RINS (Danna, Rothberg and Le Pape, 2005), RENS (Berthold, 2014)
// and Undercover (Berthold and Gleixner, 2014), and a ball in the graph of the constraints.

namespace tourney::workers::minlp {
namespace {

/// A longer sum, such as the objective, does not make its variables neighbours.
constexpr std::size_t max_neighbourly_terms = 50;

/// Returns each variable's place in a breadth-first search through the definitions, from random
/// seeds.
std::vector<Index> places_around_seed(const Reformulation& problem, const Box& box,
                                      std::vector<Index> seeds, Random& random) {
  std::vector<std::vector<Index>> neighbours(problem.size());
  for (Index auxiliary = problem.originals; auxiliary < problem.objective; ++auxiliary) {
    const std::vector<Term>& terms = problem.definitions[auxiliary].terms;
    for (const Term& term : terms) {
      if (terms.size() > max_neighbourly_terms || box[term.variable].width() == 0) continue;
      neighbours[auxiliary].push_back(term.variable);
      neighbours[term.variable].push_back(auxiliary);
    }
  }
  random.shuffle(seeds);
  std::vector<Index> places(problem.size(), problem.size());
  std::vector<Index> reached;
  const auto reach = [&](Index variable) {
    if (places[variable] < problem.size()) return;
    places[variable] = static_cast<Index>(reached.size());
    reached.push_back(variable);
  };
  std::size_t next = 0;
  for (const Index seed : seeds) {
    for (reach(seed); next < reached.size(); ++next) {
      random.shuffle(neighbours[reached[next]]);
      for (const Index neighbour : neighbours[reached[next]]) reach(neighbour);
    }
  }
  return places;
}

/// Fixes an operand of each nonconvex operator at its value in `point`, where propagation allows
/// it.
bool fix_cover(Bounder& bounder, Box& box, const Point& point, Random& random) {
  const Reformulation& problem = bounder.problem;
  const std::vector<Index> nonconvex = bounder.relaxation.nonconvex(box);
  std::vector<double> uses(problem.size());
  for (const Index auxiliary : nonconvex) {
    for (const Term& operand : problem.definitions[auxiliary].terms) ++uses[operand.variable];
  }
  // The operands with most uses give a small cover. The others give a different one.
  const double preference = random.below(2) == 0 ? 1 : -1;
  const auto settled = [&](Index operand) {
    return box[operand].fixed() || (problem.integer[operand] && box[operand].width() <= 1);
  };
  bool narrowed = false;
  for (const Index auxiliary : nonconvex) {
    const Definition& definition = problem.definitions[auxiliary];
    if (settled(definition.left()) || settled(definition.right())) continue;
    const Index operand = preference * (uses[definition.left()] - uses[definition.right()]) > 0
                              ? definition.left()
                              : definition.right();
    const double value =
        box[operand].clamp(problem.integer[operand] ? std::round(point[operand]) : point[operand]);
    narrowed = bounder.try_change(box, {operand, Interval::of(value)}) || narrowed;
  }
  return narrowed;
}

}  // namespace

bool narrow_to(Neighbourhood neighbourhood, double free_share, Bounder& bounder, Box& box,
               const Point& point, Random& random) {
  const Reformulation& problem = bounder.problem;
  if (!bounder.propagate(box, {})) return false;
  std::vector<Index> integers = integers_to_round(problem, box, point);
  if (integers.empty()) return false;
  const Point guide = bounder.incumbent.exists() ? bounder.incumbent.point() : point;
  if (neighbourhood == Neighbourhood::linear) return fix_cover(bounder, box, guide, random);

  // The integers are fixed in this order, until few enough are left.
  const auto agrees = [&](Index variable) {
    return std::abs(point[variable] - std::round(guide[variable])) <= default_fractionality;
  };
  if (neighbourhood == Neighbourhood::agreeing) {
    random.shuffle(integers);
    std::stable_partition(integers.begin(), integers.end(), agrees);
  } else {
    const std::vector<Index> places = places_around_seed(problem, box, integers, random);
    std::ranges::stable_sort(integers, std::greater<>(),
                             [&](Index variable) { return places[variable]; });
  }
  auto left = static_cast<double>(integers.size());
  const double wanted = free_share * left;
  for (const Index variable : integers) {
    if (left <= wanted) break;
    if (box[variable].width() == 0 ||
        !bounder.try_change(box, {variable, Interval::of(std::round(guide[variable]))}))
      continue;
    for (const auto& [changed, before] : bounder.propagator.trail())
      left -=
          changed < problem.originals && problem.integer[changed] && before.width() == 1 ? 1 : 0;
    left -= bounder.propagator.trail().front().range.width() > 1 ? 1 : 0;
  }
  return true;
}

}  // namespace tourney::workers::minlp
