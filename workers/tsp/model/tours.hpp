#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "results/record/judgement.hpp"
#include "workers/tsp/model/cities.hpp"

namespace tourney::workers::tsp {

/// The city numbers in a TSPLIB tour file, or in a bare list of them: of its first tour, or of all.
std::vector<double> parse_tour(const std::filesystem::path& file, std::string_view text,
                               bool all_tours = false);

/// TSPLIB's format for tours, whose cities count from 0 here.
std::string format_tours(const std::string& name, const std::vector<Tour>& tours);

/// Checks that `numbers`, which count from 1, are a tour that uses every fixed edge, and measures
/// it. A first city repeated at the end is removed.
Check verify_tour(const Cities& cities, std::vector<double>& numbers);

/// The tour's cities, counted from 1.
std::vector<double> to_numbers(const Tour& tour);

}  // namespace tourney::workers::tsp
