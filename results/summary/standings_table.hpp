#pragma once

#include <vector>

#include "base/tables/table.hpp"
#include "results/analysis/standings.hpp"

namespace tourney::results {

/// Returns every figure of the standings, with a mark on those that rest on capped runs.
Table standings_table(const std::vector<Standing>& standings);
/// Returns only the columns that mean something for these scores, which is the table for people.
Table main_standings(const std::vector<Standing>& all, const Scores& scores);

}  // namespace tourney::results
