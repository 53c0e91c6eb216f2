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

/// The numbers of a section, and the line where it ends.
struct Section {
  std::vector<double> numbers;
  std::size_t last_line = 0;
};

/// A line of a section of coordinates: as a rule a city's number, and then where it is.
struct NodeRow {
  std::array<double, 4> numbers{};
  std::size_t count = 0;
  std::size_t line = 0;
};

/// What the header says, as far as the sections depend on it.
struct TsplibHeader {
  std::filesystem::path file;
  int size = 0;
  std::optional<double> scale;
  /// The number of the first city, which is 0 in some programs' files.
  int first_city = 1;
};

/// Whether these rows, which are at least one, give coordinates alone and no city's number.
bool unnumbered(const std::vector<NodeRow>& rows, const WeightType& type);

Cities cities_from_nodes(const TsplibHeader& header, const WeightType& type,
                         const std::vector<NodeRow>& rows);

Cities cities_from_weights(const TsplibHeader& header, Layout layout, const Section& weights);

std::vector<std::pair<City, City>> fixed_edges_from(const TsplibHeader& header,
                                                    const Section& section);

}  // namespace tourney::workers::tsp
