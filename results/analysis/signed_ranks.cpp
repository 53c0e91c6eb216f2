#include "results/analysis/signed_ranks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tourney::results {

SignedRanks signed_rank_test(std::vector<double> differences) {
  std::erase_if(differences, [](double difference) { return !(std::abs(difference) > 0); });
  std::ranges::sort(differences, {}, [](double difference) { return std::abs(difference); });
  // Doubled, so that mean ranks are whole.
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
  if (ranks.size() > 100) {
    const auto lead = static_cast<double>(positive + negative - 2 * smaller);
    return {std::erfc(lead / std::sqrt(2 * squares)), direction};
  }
  // The chance of each sum up to the smaller one, when every sign is a coin's toss.
  std::vector<double> chance(smaller + 1);
  chance[0] = 1;
  for (const std::size_t rank : ranks) {
    for (std::size_t sum = smaller + 1; sum-- > 0;)
      chance[sum] = (chance[sum] + (sum >= rank ? chance[sum - rank] : 0)) / 2;
  }
  return {std::min(1.0, 2 * std::accumulate(chance.begin(), chance.end(), 0.0)), direction};
}

std::vector<double> corrected(std::vector<double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t test) { return p_values[test]; });
  double floor = 0;
  auto left = static_cast<double>(order.size());
  for (const std::size_t test : order)
    p_values[test] = floor = std::clamp(left-- * p_values[test], floor, 1.0);
  return p_values;
}

}  // namespace tourney::results
