#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "results/record/judgement.hpp"
#include "workers/tsp/model/cities.hpp"

// Reads, writes and verifies the tour of a single salesman.

namespace tourney::workers::tsp {

/// Returns the city numbers in a TSPLIB tour file or in a bare list: those of its first tour, or of
/// all. Throws InputError for anything else among the numbers.
std::vector<double> parse_tour(const std::filesystem::path& file, std::string_view text,
                               bool all_tours = false);

/// Returns the tours as a TSPLIB tour file.
std::string format_tours(const std::string& name, const std::vector<Tour>& tours);

/// Checks that `numbers`, which count from 1, are a tour that uses every fixed edge, and measures
/// it. A first city repeated at the end is removed.
Check verify_tour(const Cities& cities, std::vector<double>& numbers);

/// Returns the tour's cities, counted from 1.
std::vector<double> to_numbers(const Tour& tour);

}  // namespace tourney::workers::tsp
