#include "workers/tsp/generators.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "base/values/random.hpp"
#include "workers/tsp/formats/tsplib.hpp"

namespace tourney::workers::tsp {
namespace {

/// In the unit square, more or less.
using Place = std::pair<double, double>;
using Scatter = std::vector<Place> (*)(int size, Random&);

constexpr double scale = 1e6;

Place anywhere(Random& random) { return {random.uniform(), random.uniform()}; }

/// Normally distributed around `centre`.
Place near(Place centre, double deviation, Random& random) {
  const double radius = deviation * std::sqrt(-2 * std::log(1 - random.uniform()));
  const double angle = 2 * std::numbers::pi * random.uniform();
  return {centre.first + radius * std::cos(angle), centre.second + radius * std::sin(angle)};
}

template <class Draw>
std::vector<Place> draw_each(int size, const Draw& draw) {
  std::vector<Place> positions;
  positions.reserve(size);
  for (int city = 0; city < size; ++city) positions.push_back(draw(city));
  return positions;
}

std::vector<Place> uniform(int size, Random& random) {
  return draw_each(size, [&](int) { return anywhere(random); });
}

std::vector<Place> clustered(int size, Random& random) {
  const std::vector<Place> centres = uniform(std::max(2, size / 25), random);
  const double deviation = 0.05 / std::sqrt(static_cast<double>(centres.size()));
  return draw_each(
      size, [&](int) { return near(centres[random.below(centres.size())], deviation, random); });
}

std::vector<Place> grid(int size, Random& random) {
  const int side = static_cast<int>(std::ceil(std::sqrt(1.5 * size)));
  std::vector<Place> holes = draw_each(side * side, [&](int hole) {
    const std::div_t cell = std::div(hole, side);
    return Place(1.0 * cell.quot / side, 1.0 * cell.rem / side);
  });
  random.shuffle(holes);
  holes.resize(size);
  return holes;
}

std::vector<Place> ring(int size, Random& random) {
  return draw_each(size, [&](int) {
    const double angle = 2 * std::numbers::pi * random.uniform();
    return near({0.5 + 0.45 * std::cos(angle), 0.5 + 0.45 * std::sin(angle)}, 0.02, random);
  });
}

std::vector<Place> roads(int size, Random& random) {
  const std::vector<Place> ends = uniform(8, random);
  return draw_each(size, [&](int) {
    const std::size_t road = 2 * random.below(ends.size() / 2);
    const double along = random.uniform();
    return near({std::lerp(ends[road].first, ends[road + 1].first, along),
                 std::lerp(ends[road].second, ends[road + 1].second, along)},
                0.005, random);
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
