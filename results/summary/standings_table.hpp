#pragma once

#include <vector>
#include "base/tables/table.hpp"
#include "results/analysis/standings.hpp"

namespace tourney::results {

Table standings_table(const std::vector<Standing>& standings);
/// The columns that mean something for these scores.
Table main_standings(const std::vector<Standing>& all, const Scores& scores);

}  // namespace tourney::results
