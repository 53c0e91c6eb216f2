#include "workers/tsp/generators.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "base/values/random.hpp"
#include "workers/tsp/formats/tsplib.hpp"

// Each generator scatters cities over the unit square in its own pattern. The patterns differ in
// what makes an instance hard: clusters, ties between distances, or cities that lie along lines.

namespace tourney::workers::tsp {
namespace {

/// A position lies in the unit square, or a little outside it.
using Position = std::pair<double, double>;
using Scatter = std::vector<Position> (*)(int size, Random&);

/// Coordinates are multiplied by this, so that rounding the distances changes them little.
constexpr double scale = 1e6;

/// A cluster's deviation is a small part of the usual gap between centres, so few clusters overlap.
constexpr int cities_per_cluster = 25;
constexpr double cluster_spread = 0.05;

/// A third of the grid stays empty, as a full grid has an obvious optimal tour.
constexpr double grid_points_per_city = 1.5;

/// The ring nearly fills the square. It and the roads are thin, but not so thin that the order of
/// the cities along them is obvious.
constexpr double ring_radius = 0.45;
constexpr double ring_deviation = 0.02;
constexpr int road_count = 4;
constexpr double road_deviation = 0.005;

Position anywhere(Random& random) { return {random.uniform(), random.uniform()}; }

/// Draws a position from a normal distribution around `centre`, by the Box-Muller transform.
Position near(Position centre, double deviation, Random& random) {
  const double radius = deviation * std::sqrt(-2 * std::log(1 - random.uniform()));
  const double angle = 2 * std::numbers::pi * random.uniform();
  return {centre.first + radius * std::cos(angle), centre.second + radius * std::sin(angle)};
}

template <class Draw>
std::vector<Position> draw_each(int size, const Draw& draw) {
  std::vector<Position> positions;
  positions.reserve(size);
  for (int city = 0; city < size; ++city) positions.push_back(draw(city));
  return positions;
}

std::vector<Position> uniform(int size, Random& random) {
  return draw_each(size, [&](int) { return anywhere(random); });
}

std::vector<Position> clustered(int size, Random& random) {
  const std::vector<Position> centres = uniform(std::max(2, size / cities_per_cluster), random);
  const double deviation = cluster_spread / std::sqrt(static_cast<double>(centres.size()));
  return draw_each(
      size, [&](int) { return near(centres[random.below(centres.size())], deviation, random); });
}

std::vector<Position> grid(int size, Random& random) {
  const int side = static_cast<int>(std::ceil(std::sqrt(grid_points_per_city * size)));
  std::vector<Position> holes = draw_each(side * side, [&](int hole) {
    const std::div_t cell = std::div(hole, side);
    return Position(1.0 * cell.quot / side, 1.0 * cell.rem / side);
  });
  random.shuffle(holes);
  holes.resize(size);
  return holes;
}

std::vector<Position> ring(int size, Random& random) {
  return draw_each(size, [&](int) {
    const double angle = 2 * std::numbers::pi * random.uniform();
    return near({0.5 + ring_radius * std::cos(angle), 0.5 + ring_radius * std::sin(angle)},
                ring_deviation, random);
  });
}

std::vector<Position> roads(int size, Random& random) {
  const std::vector<Position> ends = uniform(2 * road_count, random);
  return draw_each(size, [&](int) {
    const std::size_t road = 2 * random.below(ends.size() / 2);
    const double along = random.uniform();
    return near({std::lerp(ends[road].first, ends[road + 1].first, along),
                 std::lerp(ends[road].second, ends[road + 1].second, along)},
                road_deviation, random);
  });
}

Generator planar(const std::string& kind, const std::string& summary, Scatter scatter) {
  return {{kind, summary},
          ".tsp",
          max_cities,
          [=](const std::string& name, int size, std::uint64_t seed) {
            Random random(seed);
            std::string text = fmt::format(
                "NAME: {}\nCOMMENT: {}\nTYPE: TSP\nDIMENSION: {}\nEDGE_WEIGHT_TYPE: "
                "EUC_2D\nNODE_COORD_SECTION\n",
                name, summary, size);
            int number = 0;
            for (const auto& [x, y] : scatter(size, random)) {
              text += fmt::format("{} {} {}\n", ++number, std::lround(scale * x),
                                  std::lround(scale * y));
            }
            return text + "EOF\n";
          }};
}

}  // namespace

std::vector<Generator> generators() {
  return {planar("uniform", "cities spread evenly over a square", uniform),
          planar("clustered", "cities in clusters of about 25", clustered),
          planar("grid", "cities on two thirds of the points of a grid", grid),
          planar("ring", "cities scattered around a circle", ring),
          planar("roads", "cities along four straight roads", roads)};
}

}  // namespace tourney::workers::tsp
