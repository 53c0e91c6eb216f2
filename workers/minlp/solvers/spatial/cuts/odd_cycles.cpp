#include "workers/minlp/solvers/spatial/cuts/odd_cycles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <queue>

// The odd-cycle inequalities of the Boolean quadric polytope (Padberg, 1989), which hold for
// continuous variables in a box too (Burer and Letchford, 2009). For binaries, x + y - 2 x y tells
// whether they differ, and around a cycle an even number of neighbours differ. So it is impossible
// that an odd set of links, the crossings, all differ while the others all agree. The most violated
// of these cuts is a shortest path in two copies of the graph (Barahona and Mahjoub, 1986).

namespace tourney::workers::minlp {
namespace {

/// A cycle must fall short of its right-hand side of 1 by this much.
constexpr double min_cycle_violation = 0.02;
/// Each link adds this to a walk's length, so that short cycles, which are sparse cuts, win ties.
constexpr double length_per_link = 0.002;
/// A range must be wider than this share of its size, or scaling it to [0, 1] would lose the
/// digits.
constexpr double min_cycle_width_share = 1e-3;
/// One round may take this many steps along each link, and this many in any case. A step takes
/// about this many microseconds.
constexpr std::size_t cycle_steps_per_link = 300;
constexpr std::size_t min_cycle_steps = 100'000;
constexpr double work_per_cycle_step = 0.012;

}  // namespace

OddCycleSeparator::OddCycleSeparator(const Reformulation& problem, const ProductGraph& graph)
    : problem_(problem) {
  // Variables with only one neighbour are peeled off, until all that are left lie on or between
  // cycles.
  std::vector<std::ptrdiff_t> degrees(problem.size());
  std::vector<Index> peeled;
  for (Index variable = 0; variable < problem.size(); ++variable) {
    degrees[variable] = std::ranges::count_if(
        graph.edges(variable),
        [&](const ProductGraph::Edge& edge) { return edge.other != variable; });
    if (degrees[variable] == 1) peeled.push_back(variable);
  }
  while (!peeled.empty()) {
    const Index variable = peeled.back();
    peeled.pop_back();
    for (const ProductGraph::Edge& edge : graph.edges(variable)) {
      if (edge.other != variable && --degrees[edge.other] == 1) peeled.push_back(edge.other);
    }
  }
  std::vector<Index> vertex_of(problem.size());
  for (Index variable = 0; variable < problem.size(); ++variable) {
    if (degrees[variable] < 2) continue;
    vertex_of[variable] = static_cast<Index>(vertices_.size());
    vertices_.push_back(variable);
    links_at_.emplace_back();
    for (const auto& [other, product] : graph.edges(variable)) {
      if (other >= variable || degrees[other] < 2) continue;
      for (const Index end : {variable, other})
        links_at_[vertex_of[end]].push_back(static_cast<Index>(links_.size()));
      links_.push_back({vertex_of[other], vertex_of[variable], product});
    }
  }
  visits_.resize(2 * vertices_.size());
}

void OddCycleSeparator::add_difference(const Link& link, double factor, const Box& box,
                                       Affine& room) const {
  const Index x = vertices_[link.from];
  const Index y = vertices_[link.to];
  // In the scaled variables s and t, the difference is 1/2 - 2 (s - 1/2) (t - 1/2).
  const double weight = -2 * factor / (box[x].width() * box[y].width());
  room.terms.insert(
      room.terms.end(),
      {{link.product, weight}, {x, -weight * box[y].middle()}, {y, -weight * box[x].middle()}});
  room.constant += factor / 2 + weight * box[x].middle() * box[y].middle();
}

void OddCycleSeparator::measure(const Point& point, const Box& box, std::vector<Inequality>& cuts) {
  const auto usable = [](Interval range) {
    return range.bounded() && range.width() > min_cycle_width_share * range.magnitude();
  };
  for (Link& link : links_) {
    const Index x = vertices_[link.from];
    const Index y = vertices_[link.to];
    link.difference = -1;
    if (!usable(box[x]) || !usable(box[y])) continue;
    const double centred = point[link.product] - point[x] * box[y].middle() -
                           point[y] * box[x].middle() + box[x].middle() * box[y].middle();
    const double difference = 0.5 - 2 * centred / (box[x].width() * box[y].width());
    link.difference = std::clamp(difference, 0.0, 1.0);
    // The relaxation has planes only on the side that the model presses on, but cycles press on
    // both.
    const double s = (point[x] - box[x].lower) / box[x].width();
    const double t = (point[y] - box[y].lower) / box[y].width();
    const Interval possible{std::abs(s - t), std::min(s + t, 2 - s - t)};
    if (possible.excess(difference) < min_cycle_violation) continue;
    const Side side = difference > possible.upper ? Side::below : Side::above;
    if (auto plane =
            facet_inequality(problem_, facet_at(problem_, link.product, side, point, box), box))
      cuts.push_back(std::move(*plane));
  }
}

std::optional<Index> OddCycleSeparator::shortest_odd_walk(Index vertex) {
  for (const Index state : visited_) visits_[state] = {};
  visited_ = {2 * vertex};
  visits_[2 * vertex] = {0, 2 * vertex, 0};
  std::priority_queue<std::pair<double, Index>, std::vector<std::pair<double, Index>>,
                      std::greater<>>
      open;
  open.emplace(0, 2 * vertex);
  double shortest = 1 - min_cycle_violation;
  std::optional<Index> half_way;
  // The two copies are alike, so the walk's second half is a first half in the other copy.
  while (!open.empty() && 2 * open.top().first < shortest) {
    const auto [distance, state] = open.top();
    open.pop();
    if (distance > visits_[state].distance) continue;
    steps_ += links_at_[state / 2].size();
    for (const Index index : links_at_[state / 2]) {
      const Link& link = links_[index];
      for (const Index crossing : {0U, 1U}) {
        const double further =
            distance + length_per_link + (crossing == 1 ? 1 - link.difference : link.difference);
        const Index next = 2 * (link.from + link.to - state / 2) + ((state % 2) ^ crossing);
        if (link.difference < 0 || further >= std::min(shortest, visits_[next].distance)) continue;
        if (std::isinf(visits_[next].distance)) visited_.push_back(next);
        visits_[next] = {further, state, index};
        open.emplace(further, next);
        if (further + visits_[next ^ 1].distance >= shortest) continue;
        shortest = further + visits_[next ^ 1].distance;
        half_way = next;
      }
    }
  }
  return half_way;
}

double OddCycleSeparator::separate(Relaxation& relaxation, const Box& box,
                                   std::vector<Inequality>& cuts) {
  measure(relaxation.point(), box, cuts);
  steps_ = links_.size();
  const std::size_t budget = min_cycle_steps + cycle_steps_per_link * links_.size();
  for (std::size_t left = vertices_.size(); left > 0 && steps_ < budget; --left) {
    const Index vertex = next_vertex_;
    next_vertex_ = (next_vertex_ + 1) % static_cast<Index>(vertices_.size());
    const std::optional<Index> half_way = shortest_odd_walk(vertex);
    if (!half_way) continue;
    // Where the two halves share their first links, those are no part of the cycle.
    std::array<std::vector<Index>, 2> halves;
    for (const Index half : {0U, 1U}) {
      for (Index state = *half_way ^ half; state != 2 * vertex; state = visits_[state].previous)
        halves[half].push_back(state);
    }
    while (!halves[0].empty() && !halves[1].empty() && halves[0].back() == halves[1].back()) {
      for (std::vector<Index>& half : halves) half.pop_back();
    }
    Affine room = Affine::number(-1);
    for (const std::vector<Index>& half : halves) {
      for (const Index state : half) {
        const bool crossing = state % 2 != visits_[state].previous % 2;
        room.constant += crossing ? 1 : 0;
        add_difference(links_[visits_[state].link], crossing ? -1 : 1, box, room);
      }
    }
    add_rounded_cut(std::move(room), box, cuts);
  }
  return work_per_cycle_step * static_cast<double>(steps_);
}

}  // namespace tourney::workers::minlp
