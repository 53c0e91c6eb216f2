#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "workers/namespace.hpp"

// The reader of the tours that external solvers write.

namespace tourney::workers::tsp {

/// Returns the city numbers, counted from 1, in a solver's answer to an instance with `size`
/// cities. Besides what `parse_tour` reads, it takes cities that count from 0, Concorde's list that
/// starts with its length, and linkern's list of edges. Numbers in none of these forms are left for
/// the verifier to refuse.
std::vector<double> parse_answer(const std::filesystem::path& file, std::string_view text, int size,
                                 bool all_tours);

}  // namespace tourney::workers::tsp
