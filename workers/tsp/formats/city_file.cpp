#include "workers/tsp/formats/city_file.hpp"

#include "workers/tsp/formats/coordinate_table.hpp"
#include "workers/tsp/formats/tsplib.hpp"

namespace tourney::workers::tsp {

CityFile parse_city_file(const std::filesystem::path& file, std::string_view text) {
  return is_tsplib(text) ? parse_tsplib_file(file, text) : parse_coordinate_table(file, text);
}

}  // namespace tourney::workers::tsp
