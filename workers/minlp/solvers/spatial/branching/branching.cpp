#include "workers/minlp/solvers/spatial/branching/branching.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace tourney::workers::minlp {
namespace {

/// Gains seen in each direction.
constexpr int reliable_after = 4;
/// Of all the work.
constexpr double probing_share = 0.4;

}  // namespace

std::vector<Index> narrow(Box& box, std::span<const Narrowing> narrowings) {
  std::vector<Index> changed;
  for (const auto& [variable, range] : narrowings) {
    box[variable] = meet(box[variable], range);
    changed.push_back(variable);
  }
  return changed;
}

void Brancher::learn(Index variable, std::size_t child, double amount, double gain) {
  if (amount < 1e-12 || !std::isfinite(gain)) return;
  double rate = std::max(0.0, gain) / amount;
  const bool integer = bounder_.problem.integer[variable];
  // The amount of a continuous variable is itself a forecast of the gain, and may be near zero.
  if (!integer) rate = std::min(rate, 2.0);
  for (Mean* const mean : {&history_[variable][child], &overall_[integer ? 1 : 0]}) {
    mean->total += rate;
    ++mean->count;
  }
}

double Brancher::expected_gain(const Branching& branching, std::size_t child) const {
  const Index variable = branching.variable();
  const Mean& own = history_[variable][child];
  const Mean& mean = own.count > 0 ? own : overall_[bounder_.problem.integer[variable] ? 1 : 0];
  return branching.amounts[child] * (mean.count > 0 ? mean.total / mean.count : 1);
}

bool Brancher::reliable(Index variable) const {
  return std::min(history_[variable][0].count, history_[variable][1].count) >= reliable_after;
}

std::array<double, 2> Brancher::probe(Branching& branching, const Box& box, double bound,
                                      const WarmStart& start) {
  const double work_before = bounder_.work();
  std::array<double, 2> gains{};
  for (std::size_t child = 0; child < 2; ++child) {
    Box inner = box;
    double& found = branching.bounds[child];
    found = infinity;
    if (bounder_.propagate(inner, narrow(inner, branching.children[child]))) {
      bounder_.relaxation.load(inner, start);
      found = bounder_.solve(inner, bound, 100);
    }
    gains[child] = found == bound ? 0 : found - bound;
    const double capped = std::min(gains[child], bounder_.incumbent.value() - bound);
    learn(branching.variable(), child, branching.amounts[child], capped);
    if (found == infinity) break;
  }
  probing_work_ += bounder_.work() - work_before;
  return gains;
}

Branching Brancher::choose(std::vector<Branching> candidates, const Box& box, double bound,
                           const WarmStart& start) {
  const Branching& most_urgent = *std::ranges::max_element(candidates, {}, &Branching::urgency);
  if (rule_ == Strategy::Branching::violation || candidates.size() == 1 || std::isinf(bound)) {
    return most_urgent;
  }
  // Gains below this are all alike, which leaves the choice to the urgency.
  const Incumbent& incumbent = bounder_.incumbent;
  const double gap = incumbent.exists() ? incumbent.value() - bound : 1e-3 + std::abs(bound);

  const double min = 1e-5 * gap;
  const auto score = [&](const Branching& branching, std::array<double, 2> gains) {
    return (gains[0] + min) * (gains[1] + min) * std::sqrt(branching.urgency / most_urgent.urgency);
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
  int patience = 5;
  for (auto [worth, candidate] : ranked) {
    const bool affordable = probing_work_ < probing_share * bounder_.work() + 2e4;
    if (!reliable(candidate->variable()) && affordable && !bounder_.stop) {
      worth = score(*candidate, probe(*candidate, box, bound, start));
      if (std::ranges::max(candidate->bounds) == infinity) return *candidate;
    }
    if (worth > best.first) {
      best = {worth, candidate};
    } else if (--patience == 0) {
      break;
    }
  }
  return *best.second;
}

}  // namespace tourney::workers::minlp
