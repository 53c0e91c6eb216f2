#include "workers/minlp/solvers/spatial/symmetry/coloured_graph.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/values/random.hpp"

// Individualisation and refinement (McKay, 1981), without backtracking. The symmetries of models
// are nearly always found by the first choice.

namespace tourney::workers::minlp {
namespace {

/// Sorting a vertex counts as this many visits.
constexpr std::int64_t visits_per_sorted_vertex = 8;

std::uint64_t mixed(std::uint64_t first, std::uint64_t second) {
  return Random(first, second).next();
}

/// Returns the vertices in the order of their colours, and within one colour in their own.
std::vector<Index> by_colour(const ColouredGraph::Colours& colours) {
  std::vector<Index> order(colours.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Index vertex) { return colours[vertex]; });
  return order;
}

std::ptrdiff_t count_colours(ColouredGraph::Colours colours) {
  std::ranges::sort(colours);
  return std::unique(colours.begin(), colours.end()) - colours.begin();
}

}  // namespace

void ColouredGraph::refine(Colours& colours) {
  for (std::ptrdiff_t count = count_colours(colours), before = 0; count > before && !exhausted();) {
    Colours next(colours.size());
    for (Index vertex = 0; vertex < colours.size(); ++vertex) {
      next[vertex] += mixed(colours[vertex], 0);
      for (const auto& [other, label] : arcs_[vertex]) {
        next[vertex] += mixed(colours[other], label + 1);
        next[other] += mixed(colours[vertex], label + 2);
      }
      budget_ -= visits_per_sorted_vertex + std::ssize(arcs_[vertex]);
    }
    colours = std::move(next);
    before = std::exchange(count, count_colours(colours));
  }
}

ColouredGraph::Colours ColouredGraph::first_colours() {
  for (auto& arcs : arcs_) std::ranges::sort(arcs);
  Colours colours = given_;
  refine(colours);
  return colours;
}

ColouredGraph::Colours ColouredGraph::singled_out(Colours colours, Index vertex) {
  colours[vertex] = mixed(colours[vertex], 1);
  refine(colours);
  return colours;
}

bool ColouredGraph::is_automorphism(const std::vector<Index>& image) {
  for (Index vertex = 0; vertex < image.size(); ++vertex) {
    auto arcs = arcs_[vertex];
    for (auto& [other, label] : arcs) other = image[other];
    std::ranges::sort(arcs);
    budget_ -= 1 + std::ssize(arcs);
    if (given_[vertex] != given_[image[vertex]] || arcs != arcs_[image[vertex]]) return false;
  }
  return true;
}

std::optional<std::vector<Index>> ColouredGraph::match(Colours from, Colours to) {
  while (!exhausted()) {
    // Vertices of one colour are paired in order, which is right at once if they need not move.
    const std::vector<Index> sources = by_colour(from);
    const std::vector<Index> targets = by_colour(to);
    std::vector<Index> image(from.size());
    std::optional<Index> doubtful;
    for (std::size_t rank = 0; rank < sources.size(); ++rank) {
      const Index source = sources[rank];
      if (from[source] != to[targets[rank]]) return std::nullopt;
      image[source] = targets[rank];
      const bool shared = rank > 0 && from[sources[rank - 1]] == from[source];
      if (shared && (!doubtful || (image[*doubtful] == *doubtful && image[source] != source)))
        doubtful = source;
    }
    if (is_automorphism(image)) return image;
    if (!doubtful) break;
    from = singled_out(std::move(from), *doubtful);
    to = singled_out(std::move(to), image[*doubtful]);
  }
  return std::nullopt;
}

}  // namespace tourney::workers::minlp
