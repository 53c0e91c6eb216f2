#pragma once

#include <vector>

#include "base/values/random.hpp"
#include "models/data/matrix.hpp"

namespace tourney::models {

/// Both parts are in ascending order, and neither is empty.
struct Split {
  Rows train;
  Rows test;
};

/// All of `rows` rows or, if they are more than `max`, that many at random; in ascending order.
Rows sample_rows(std::size_t rows, std::size_t max, Random& random);

/// `repeats` random splits of at least 2 rows, each with `share` of them in its test part.
std::vector<Split> holdout_splits(std::size_t rows, double share, int repeats, std::uint64_t seed);

/// Up to `folds` splits whose test parts cover each row once and keep each group whole, as even in
/// size as that allows. `groups` has each row's group, numbered from 0; there must be at least 2.
std::vector<Split> group_folds(const std::vector<std::uint32_t>& groups, int folds,
                               std::uint64_t seed);

std::vector<Split> random_folds(std::size_t rows, int folds, std::uint64_t seed);

}  // namespace tourney::models
