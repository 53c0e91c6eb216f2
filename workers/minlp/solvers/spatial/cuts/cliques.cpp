#include "workers/minlp/solvers/spatial/cuts/cliques.hpp"

#include <algorithm>
#include <iterator>

// Clique cuts in the conflict graph (Atamtürk, Nemhauser and Savelsbergh, 2000). A clique is grown
// greedily from each fractional literal, by the heaviest literal that conflicts with all so far.

namespace tourney::workers::minlp {
namespace {

/// A clique must weigh this much more than 1 to be a cut.
constexpr double min_clique_violation = 0.01;
/// One round may read this many entries of the graph, each in about this many microseconds.
constexpr std::size_t clique_budget = 2'000'000;
constexpr double work_per_conflict = 0.004;

}  // namespace

CliqueSeparator::CliqueSeparator(const Reformulation& problem, const Implications& implications,
                                 const Box& root)
    : conflicts_(2 * implications.size()) {
  for (Index binary = 0; binary < implications.size(); ++binary) {
    for (const auto& [other, ranges] : implications[binary]) {
      if (other >= problem.originals || other == binary || !problem.integer[other] ||
          root[other] != Interval{0, 1})
        continue;
      for (const Index value : {0U, 1U}) {
        if (ranges[value].width() > 0) continue;
        const Index excluded = 2 * other + (ranges[value].lower == 0 ? 1 : 0);
        conflicts_[2 * binary + value].push_back(excluded);
        conflicts_[excluded].push_back(2 * binary + value);
      }
    }
  }
  for (std::vector<Index>& list : conflicts_) {
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
}

double CliqueSeparator::separate(Relaxation& relaxation, const Box& /*box*/,
                                 std::vector<Inequality>& cuts) {
  const Point& point = relaxation.point();
  const auto weight = [&](Index literal) {
    return literal % 2 == 1 ? point[literal / 2] : 1 - point[literal / 2];
  };
  std::vector<bool> covered(conflicts_.size());
  std::vector<Index> common;
  std::vector<Index> next;
  std::size_t read = conflicts_.size();
  for (Index first = 0; first < conflicts_.size() && read < clique_budget; ++first) {
    if (conflicts_[first].size() < 2 || covered[first] || !is_fractional_binary(weight(first)))
      continue;
    std::vector<Index> clique{first};
    double total = weight(first);
    for (common = conflicts_[first]; !common.empty(); std::swap(common, next)) {
      const Index heaviest = std::ranges::max(common, {}, weight);
      // Literals of no weight only strengthen a clique that is violated already.
      if (weight(heaviest) < min_cut_fractionality && total < 1 + min_clique_violation) break;
      clique.push_back(heaviest);
      total += weight(heaviest);
      read += 2 * common.size() + conflicts_[heaviest].size();
      next.clear();
      std::ranges::set_intersection(common, conflicts_[heaviest], std::back_inserter(next));
    }
    if (total < 1 + min_clique_violation) continue;
    Inequality& cut = cuts.emplace_back(Inequality{{}, -1});
    for (const Index literal : clique) {
      covered[literal] = true;
      cut.terms.push_back({literal / 2, literal % 2 == 1 ? -1.0 : 1.0});
      cut.min += literal % 2 == 1 ? 0 : 1;
    }
  }
  return work_per_conflict * static_cast<double>(read);
}

}  // namespace tourney::workers::minlp
