#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "workers/tsp/formats/tsplib_keywords.hpp"

// Turns the numbers in the sections of a TSPLIB file into distances and edges. Each function throws
// an InputError, with the line, for numbers that do not fit the header.

namespace tourney::workers::tsp {

/// Holds the numbers of a section, and the line where it ends.
struct Section {
  std::vector<double> numbers;
  std::size_t last_line = 0;
};

/// Holds a line of a section of coordinates: as a rule a city's number, and then where it is.
struct NodeRow {
  std::array<double, 4> numbers{};
  std::size_t count = 0;
  std::size_t line = 0;
};

/// Holds what the header says, as far as the sections depend on it.
struct TsplibHeader {
  std::filesystem::path file;
  int size = 0;
  std::optional<double> scale;
  /// The cities count from this number, which is 0 in some programs' files.
  int first_city = 1;
};

/// Tells whether the rows give coordinates alone and no city's number. There must be a row.
bool unnumbered(const std::vector<NodeRow>& rows, const WeightType& type);

/// Builds the cities from their coordinates. There must be one row for each city.
Cities cities_from_nodes(const TsplibHeader& header, const WeightType& type,
                         const std::vector<NodeRow>& rows);

/// Builds the cities from an EDGE_WEIGHT_SECTION.
Cities cities_from_weights(const TsplibHeader& header, Layout layout, const Section& weights);

/// Returns the edges of a FIXED_EDGES_SECTION, with the cities counted from 0.
std::vector<std::pair<City, City>> fixed_edges_from(const TsplibHeader& header,
                                                    const Section& section);

}  // namespace tourney::workers::tsp
