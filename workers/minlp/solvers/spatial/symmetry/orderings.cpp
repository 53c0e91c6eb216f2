#include "workers/minlp/solvers/spatial/symmetry/orderings.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "workers/minlp/solvers/spatial/symmetry/coloured_graph.hpp"

// Schreier-Sims cuts (Liberti and Ostrowski, 2014; Salvagnin, 2018). A leader is made the largest
// of the variables that symmetries can take it to. The same is then done with the symmetries that
// leave the leaders so far in place.

namespace tourney::workers::minlp {
namespace {

/// The search may visit this many arcs and vertices, which takes about a tenth of a second.
constexpr std::int64_t symmetry_budget = 10'000'000;
/// With more variables and operands, that would not be enough to find any symmetry.
constexpr std::size_t max_symmetry_graph_size = 100'000;

std::uint64_t bits_of_number(double number) { return std::bit_cast<std::uint64_t>(number + 0.0); }

/// Returns a graph with a vertex for each variable, and an arc to each of its operands. A sum has a
/// second vertex for its negation, `size` further on, since its sign depends on the variables'
/// order.
ColouredGraph graph_of(const Reformulation& problem) {
  const Index size = problem.size();
  Box ranges(problem.box.begin(), problem.box.begin() + problem.originals);
  ranges.resize(size);
  std::vector<bool> used(size);
  used[problem.objective] = true;
  for (const Restriction& restriction : problem.restrictions) {
    if (restriction.implied) continue;
    ranges[restriction.variable] = intersect(ranges[restriction.variable], restriction.range);
    used[restriction.variable] = true;
  }
  // Colours are numbered and not hashed, so that equal ones mean equal data.
  std::map<std::array<std::uint64_t, 7>, std::uint64_t> numbers;
  ColouredGraph::Colours colours(2 * size);
  std::iota(colours.begin(), colours.end(), colours.size());
  std::vector<std::tuple<Index, Index, std::uint64_t>> arcs;
  for (Index variable = size; variable-- > 0;) {
    const Definition& definition = problem.definitions[variable];
    if (!used[variable]) continue;
    const bool negatable = definition.operation == Operation::sum && variable != problem.objective;
    for (const double sign : {1.0, -1.0}) {
      if (sign < 0 && !negatable) break;
      const Index vertex = sign > 0 ? variable : size + variable;
      const Interval range = sign * ranges[variable];
      const std::array<std::uint64_t, 7> data{static_cast<std::uint64_t>(definition.operation),
                                              static_cast<std::uint64_t>(definition.curve.kind),
                                              variable == problem.objective ? 2U
                                              : problem.integer[variable]   ? 1U
                                                                            : 0U,
                                              bits_of_number(definition.curve.exponent),
                                              bits_of_number(sign * definition.constant),
                                              bits_of_number(range.lower),
                                              bits_of_number(range.upper)};
      colours[vertex] = numbers.emplace(data, numbers.size()).first->second;
      for (const auto& [operand, coefficient] : definition.terms) {
        used[operand] = true;
        const bool divisor =
            definition.operation == Operation::quotient && operand == definition.right();
        arcs.emplace_back(vertex, operand, bits_of_number(divisor ? -1 : sign * coefficient));
        if (definition.is(Curve::Kind::even_power) &&
            problem.definitions[operand].operation == Operation::sum)
          arcs.emplace_back(vertex, size + operand, bits_of_number(coefficient));
      }
      // No coefficient is zero, so that label can tie the two vertices of a sum together.
      if (negatable) arcs.emplace_back(vertex, sign > 0 ? size + variable : variable, 0);
    }
  }
  ColouredGraph graph(std::move(colours), symmetry_budget);
  for (const auto& [from, to, label] : arcs) graph.add_arc(from, to, label);
  return graph;
}

/// Returns the variables of one colour, to take the next leader from. A variable that has been in
/// an ordering is often settled by it, so those that have not go first, and then the most numerous.
std::vector<Index> next_cell(const Reformulation& problem, const ColouredGraph::Colours& colours,
                             const std::vector<bool>& ordered) {
  std::map<std::uint64_t, std::vector<Index>> cells;
  for (Index variable = 0; variable < problem.originals; ++variable) {
    if (problem.box[variable].width() > 0) cells[colours[variable]].push_back(variable);
  }
  std::vector<Index> best;
  const auto rank = [&](const std::vector<Index>& cell) {
    const Index first = cell.front();
    return std::tuple(!(problem.integer[first] && ordered[first]), problem.integer[first] ? 1 : 0,
                      cell.size(), problem.originals - first);
  };
  for (auto& [colour, cell] : cells) {
    if (cell.size() > 1 && (best.empty() || rank(cell) > rank(best))) best = std::move(cell);
  }
  return best;
}

/// Returns the variables of the cell that its first can be taken to while the `fixed` ones stay.
/// `led` holds the colours once that first one is singled out.
std::vector<Index> followers_of(const std::vector<Index>& cell, const std::vector<Index>& fixed,
                                ColouredGraph& graph, const ColouredGraph::Colours& colours,
                                const ColouredGraph::Colours& led) {
  std::set<Index> orbit{cell.front()};
  std::vector<std::vector<Index>> symmetries;
  // The last goes first, since the symmetry that is found for it tends to rotate all the others.
  for (auto candidate = cell.rbegin(); candidate != cell.rend() && !graph.exhausted();
       ++candidate) {
    if (orbit.contains(*candidate)) continue;
    auto image = graph.match(led, graph.singled_out(colours, *candidate));
    if (!image ||
        std::ranges::any_of(fixed, [&](Index variable) { return (*image)[variable] != variable; }))
      continue;
    symmetries.push_back(std::move(*image));
    for (std::vector<Index> open(orbit.begin(), orbit.end()); !open.empty();) {
      const Index member = open.back();
      open.pop_back();
      for (const std::vector<Index>& symmetry : symmetries) {
        if (orbit.insert(symmetry[member]).second) open.push_back(symmetry[member]);
      }
    }
  }
  orbit.erase(cell.front());
  return {orbit.begin(), orbit.end()};
}

}  // namespace

std::vector<Ordering> symmetry_breaking_orderings(const Model& model,
                                                  const Reformulation& problem) {
  // The graph knows nothing of these.
  if (!model.ordered_sets.empty() ||
      std::ranges::any_of(model.variables, &Variable::semicontinuous))
    return {};
  std::size_t size = problem.size();
  for (const Definition& definition : problem.definitions) size += definition.terms.size();
  if (size > max_symmetry_graph_size) return {};
  ColouredGraph graph = graph_of(problem);
  ColouredGraph::Colours colours = graph.first_colours();
  std::vector<Ordering> orderings;
  std::vector<Index> leaders;
  std::vector<bool> ordered(problem.originals);
  while (!graph.exhausted()) {
    const std::vector<Index> cell = next_cell(problem, colours, ordered);
    if (cell.empty()) break;
    const Index leader = cell.front();
    ColouredGraph::Colours led = graph.singled_out(colours, leader);
    for (const Index follower : followers_of(cell, leaders, graph, colours, led)) {
      orderings.push_back({leader, follower});
      ordered[follower] = true;
    }
    leaders.push_back(leader);
    colours = std::move(led);
  }
  return orderings;
}

}  // namespace tourney::workers::minlp
