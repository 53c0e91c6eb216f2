#pragma once

#include <vector>

#include "results/namespace.hpp"

namespace tourney::results {

struct SignedRanks {
  /// Two-sided.
  double p_value = 1;
  /// 1 if the positive differences outrank the negative ones, -1 for the reverse, else 0.
  int direction = 0;
};

/// Wilcoxon's test of whether paired differences lean to one side. Zeros are dropped, ties share
/// their mean rank, and a difference may be infinite. It is exact up to 100 differences, and beyond
/// that takes the normal approximation.
SignedRanks signed_rank_test(std::vector<double> differences);

/// Holm's correction of p-values for the number of tests made.
std::vector<double> corrected(std::vector<double> p_values);

}  // namespace tourney::results
