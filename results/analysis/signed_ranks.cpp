#include "results/analysis/signed_ranks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

// Wilcoxon's signed-rank test (1945) ranks the differences by magnitude, and adds up the ranks of
// the positive ones. If neither side is better, each rank is as likely to be positive as negative.
// Dynamic programming over the ranks then gives the exact distribution of that sum, even with ties.

namespace tourney::results {
namespace {

/// The exact distribution takes cubic time, and beyond this size the normal one is close to it.
constexpr std::size_t max_exact_differences = 100;

}  // namespace

SignedRanks signed_rank_test(std::vector<double> differences) {
  std::erase_if(differences, [](double difference) { return !(std::abs(difference) > 0); });
  std::ranges::sort(differences, {}, [](double difference) { return std::abs(difference); });
  // The ranks are doubled, so that the mean rank of a tie is a whole number.
  std::vector<std::size_t> ranks;
  std::size_t positive = 0;
  double squares = 0;
  for (std::size_t first = 0, end = 0; first < differences.size(); first = end) {
    while (end < differences.size() && std::abs(differences[end]) == std::abs(differences[first]))
      ++end;
    for (std::size_t index = first; index < end; ++index) {
      const std::size_t rank = ranks.emplace_back(first + 1 + end);
      squares += std::pow(rank, 2);
      if (differences[index] > 0) positive += rank;
    }
  }
  const std::size_t negative = ranks.size() * (ranks.size() + 1) - positive;
  if (positive == negative) return {};
  const int direction = positive > negative ? 1 : -1;
  const std::size_t smaller = std::min(positive, negative);
  if (ranks.size() > max_exact_differences) {
    const auto lead = static_cast<double>(positive + negative - 2 * smaller);
    return {std::erfc(lead / std::sqrt(2 * squares)), direction};
  }
  // This is the probability of each sum up to the smaller one, when every sign is random.
  std::vector<double> probability(smaller + 1);
  probability[0] = 1;
  for (const std::size_t rank : ranks) {
    for (std::size_t sum = smaller + 1; sum-- > 0;)
      probability[sum] = (probability[sum] + (sum >= rank ? probability[sum - rank] : 0)) / 2;
  }
  return {std::min(1.0, 2 * std::accumulate(probability.begin(), probability.end(), 0.0)),
          direction};
}

std::vector<double> holm_corrected(std::vector<double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t test) { return p_values[test]; });
  double previous = 0;
  auto tests_left = static_cast<double>(order.size());
  for (const std::size_t test : order)
    p_values[test] = previous = std::clamp(tests_left-- * p_values[test], previous, 1.0);
  return p_values;
}

}  // namespace tourney::results
