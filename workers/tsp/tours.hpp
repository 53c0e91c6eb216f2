#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "results/record/judgement.hpp"
#include "workers/tsp/cities.hpp"

namespace tourney::tsp {

/// The city numbers in a TSPLIB tour file, or in a bare list of them.
std::vector<double> parse_tour(const std::filesystem::path& file, std::string_view text);

/// Checks that `numbers`, which count from 1, are a tour that uses every fixed edge, and measures
/// it. A first city repeated at the end is removed.
Check verify_tour(const Cities& cities, std::vector<double>& numbers);

/// The tour's cities, counted from 1.
std::vector<double> to_numbers(const Tour& tour);

}  // namespace tourney::tsp
