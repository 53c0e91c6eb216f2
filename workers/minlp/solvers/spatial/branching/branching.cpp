#include "workers/minlp/solvers/spatial/branching/branching.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

// Chooses by reliability branching (Achterberg, Koch and Martin, 2005). A variable's pseudocost is
// the mean gain in bound for each unit of its past branchings. Until it has enough of those, strong
// branching solves both children to measure the gain. A candidate scores the product of its two
// gains.

namespace tourney::workers::minlp {
namespace {

/// A pseudocost is trusted once it rests on this many gains in each direction.
constexpr int reliable_after = 4;
/// Strong branching may take this share of all work. More would give smaller trees but dearer
/// nodes.
constexpr double strong_branching_share = 0.4;

/// It may take this many microseconds besides, since the first choices matter most.
constexpr double strong_branching_allowance = 2e4;
/// A child's LP is cut short after this many pivots, which still gives a valid bound.
constexpr int strong_branching_pivots = 100;
/// The choice is made once this many candidates have failed to beat the best.
constexpr int strong_branching_lookahead = 5;
/// Dividing a gain by a smaller amount would only give noise.
constexpr double min_branching_amount = 1e-12;
/// The amount of a continuous variable is itself a forecast of the gain, and may be near zero. The
/// cap keeps one bad forecast from dominating the mean.
constexpr double max_continuous_pseudocost = 2.0;
/// Without an incumbent, the gap is taken to be the bound's size plus this.
constexpr double min_scoring_gap = 1e-3;
/// Gains below this share of the gap all score alike, which leaves the choice to the priority.
constexpr double negligible_gain_share = 1e-5;
/// A score is multiplied by these powers of how much the variable infers and prunes, relative to
/// the mean. That decides where the gains do not (Achterberg and Berthold, 2009).
constexpr double inference_exponent = 0.5;
constexpr double pruning_exponent = 0.5;

}  // namespace

std::vector<Index> narrow(Box& box, std::span<const BoundChange> changes) {
  std::vector<Index> changed;
  for (const auto& [variable, range] : changes) {
    box[variable] = intersect(box[variable], range);
    changed.push_back(variable);
  }
  return changed;
}

void Brancher::update_pseudocost(Index variable, std::size_t child, double amount, double gain) {
  if (amount < min_branching_amount || !std::isfinite(gain)) return;
  double rate = std::max(0.0, gain) / amount;
  const bool integer = bounder_.problem.integer[variable];
  if (!integer) rate = std::min(rate, max_continuous_pseudocost);
  for (Mean* const mean : {&history_[variable][child], &overall_[integer ? 1 : 0]}) mean->add(rate);
}

void Brancher::note_outcome(Index variable, std::size_t child, std::size_t inferences,
                            bool pruned) {
  for (Outcomes* const outcomes : {&outcomes_[variable][child], &overall_outcomes_}) {
    outcomes->inferences.add(static_cast<double>(inferences));
    outcomes->prunings.add(pruned ? 1 : 0);
  }
}

double Brancher::promise(Index variable) const {
  if (!bounder_.problem.integer[variable]) return 1;
  const auto ratio = [&](Mean Outcomes::*kind) {
    const double usual = (overall_outcomes_.*kind).value_or(0);
    double sum = 0;
    for (const Outcomes& own : outcomes_[variable]) {
      // One usual outcome is mixed in, so that a single lucky one does not count for much.
      sum += ((own.*kind).total + usual) / ((own.*kind).count + 1);
    }
    return usual > 0 ? sum / (2 * usual) : 1;
  };
  return std::pow(ratio(&Outcomes::inferences), inference_exponent) *
         std::pow(ratio(&Outcomes::prunings), pruning_exponent);
}

double Brancher::expected_gain(const Branching& branching, std::size_t child) const {
  const Index variable = branching.variable();
  const Mean& own = history_[variable][child];
  const Mean& mean = own.count > 0 ? own : overall_[bounder_.problem.integer[variable] ? 1 : 0];
  return branching.amounts[child] * mean.value_or(1);
}

bool Brancher::reliable(Index variable) const {
  return std::min(history_[variable][0].count, history_[variable][1].count) >= reliable_after;
}

std::array<double, 2> Brancher::strong_branch(Branching& branching, const Box& box, double bound,
                                              const WarmStart& start) {
  const double work_before = bounder_.work();
  std::array<double, 2> gains{};
  for (std::size_t child = 0; child < 2; ++child) {
    Box inner = box;
    double& found = branching.bounds[child];
    found = infinity;
    const bool open = bounder_.propagate(inner, narrow(inner, branching.children[child]));
    const std::size_t inferences = bounder_.propagator.trail().size();
    if (open) {
      bounder_.relaxation.load(inner, start);
      found = bounder_.solve(inner, bound, strong_branching_pivots);
    }
    note_outcome(branching.variable(), child, inferences, found == infinity);
    gains[child] = found == bound ? 0 : found - bound;
    const double capped = std::min(gains[child], bounder_.incumbent.value() - bound);
    update_pseudocost(branching.variable(), child, branching.amounts[child], capped);
    if (found == infinity) break;
  }
  strong_branching_work_ += bounder_.work() - work_before;
  return gains;
}

Branching Brancher::choose(std::vector<Branching> candidates, const Box& box, double bound,
                           const WarmStart& start) {
  const Branching& most_violated = *std::ranges::max_element(candidates, {}, &Branching::priority);
  if (rule_ == Strategy::Branching::violation || candidates.size() == 1 || std::isinf(bound)) {
    return most_violated;
  }
  const Incumbent& incumbent = bounder_.incumbent;
  const double gap =
      incumbent.exists() ? incumbent.value() - bound : min_scoring_gap + std::abs(bound);

  const double min_gain = negligible_gain_share * gap;
  const auto score = [&](const Branching& branching, std::array<double, 2> gains) {
    return (gains[0] + min_gain) * (gains[1] + min_gain) *
           std::sqrt(branching.priority / most_violated.priority) * promise(branching.variable());
  };
  std::vector<std::pair<double, Branching*>> ranked;
  ranked.reserve(candidates.size());
  for (Branching& candidate : candidates) {
    ranked.emplace_back(
        score(candidate, {expected_gain(candidate, 0), expected_gain(candidate, 1)}), &candidate);
  }
  std::ranges::stable_sort(ranked, std::greater<>(), &std::pair<double, Branching*>::first);
  if (rule_ == Strategy::Branching::pseudocost) return *ranked.front().second;

  std::pair<double, Branching*> best{-1, ranked.front().second};
  int lookahead = strong_branching_lookahead;
  for (auto [candidate_score, candidate] : ranked) {
    const bool affordable = strong_branching_work_ <
                            strong_branching_share * bounder_.work() + strong_branching_allowance;
    if (!reliable(candidate->variable()) && affordable && !bounder_.stop) {
      candidate_score = score(*candidate, strong_branch(*candidate, box, bound, start));
      if (std::ranges::max(candidate->bounds) == infinity) return *candidate;
    }
    if (candidate_score > best.first) {
      best = {candidate_score, candidate};
    } else if (--lookahead == 0) {
      break;
    }
  }
  return *best.second;
}

}  // namespace tourney::workers::minlp
