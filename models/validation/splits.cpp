#include "models/validation/splits.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tourney::models {
namespace {

Rows first_numbers(std::size_t count) {
  Rows numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

template <class InTest>
Split split_by(std::size_t rows, const InTest& in_test) {
  Split split;
  for (std::uint32_t row = 0; row < rows; ++row) {
    (in_test(row) ? split.test : split.train).push_back(row);
  }
  return split;
}

}  // namespace

Rows sample_rows(std::size_t rows, std::size_t max_count, Random& random) {
  if (rows <= max_count) return first_numbers(rows);
  // This is selection sampling, Knuth's Algorithm S.
  Rows chosen;
  for (std::uint32_t row = 0; chosen.size() < max_count; ++row) {
    if (random.below(rows - row) < max_count - chosen.size()) chosen.push_back(row);
  }
  return chosen;
}

std::vector<Split> holdout_splits(std::size_t rows, double share, int repeats, std::uint64_t seed) {
  const auto tested =
      std::clamp<std::size_t>(std::lround(share * static_cast<double>(rows)), 1, rows - 1);
  std::vector<Split> splits;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    Rows positions = first_numbers(rows);
    Random(seed, repeat).shuffle(positions);
    splits.push_back(split_by(rows, [&](std::uint32_t row) { return positions[row] < tested; }));
  }
  return splits;
}

std::vector<Split> group_folds(const std::vector<std::uint32_t>& groups, int folds,
                               std::uint64_t seed) {
  std::vector<std::size_t> sizes(std::ranges::max(groups) + 1);
  for (const std::uint32_t group : groups) ++sizes[group];
  Rows order = first_numbers(sizes.size());
  Random(seed).shuffle(order);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::uint32_t group) { return sizes[group]; });

  // Each group, from the largest down, goes to the fold that has the fewest rows so far.
  std::vector<std::size_t> loads(std::min<std::size_t>(folds, sizes.size()));
  std::vector<std::size_t> fold_of(sizes.size());
  for (const std::uint32_t group : order) {
    fold_of[group] = std::ranges::min_element(loads) - loads.begin();
    loads[fold_of[group]] += sizes[group];
  }
  std::vector<Split> splits;
  for (std::size_t fold = 0; fold < loads.size() && loads[fold] > 0; ++fold) {
    splits.push_back(
        split_by(groups.size(), [&](std::uint32_t row) { return fold_of[groups[row]] == fold; }));
  }
  return splits;
}

std::vector<Split> random_folds(std::size_t rows, int folds, std::uint64_t seed) {
  return group_folds(first_numbers(rows), folds, seed);
}

}  // namespace tourney::models
