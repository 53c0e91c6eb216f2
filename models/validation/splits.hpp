#pragma once

#include <vector>

#include "base/values/random.hpp"
#include "models/data/matrix.hpp"

namespace tourney::models {

/// A split divides the rows into a part to train on and a part to test on. Both parts are in
/// ascending order, and neither is empty.
struct Split {
  Rows train;
  Rows test;
};

/// Returns the indices of all `rows` rows or, if they are more than `max_count`, that many at
/// random. They are in ascending order.
Rows sample_rows(std::size_t rows, std::size_t max_count, Random& random);

/// Returns `repeats` random splits, each with `share` of the rows in its test part. There must be
/// at least 2 rows.
std::vector<Split> holdout_splits(std::size_t rows, double share, int repeats, std::uint64_t seed);

/// Returns up to `folds` splits whose test parts cover each row once and keep each group whole. The
/// parts are about as even in size as that allows. `groups` has each row's group, numbered from 0,
/// and there must be at least 2 groups.
std::vector<Split> group_folds(const std::vector<std::uint32_t>& groups, int folds,
                               std::uint64_t seed);

/// Returns the splits of a plain k-fold cross-validation.
std::vector<Split> random_folds(std::size_t rows, int folds, std::uint64_t seed);

}  // namespace tourney::models
