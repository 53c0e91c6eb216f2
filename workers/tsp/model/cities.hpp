#pragma once

#include <array>
#include <cmath>
#include <compare>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "workers/namespace.hpp"

// A TSP instance, and the types for cities, tours and their lengths.

namespace tourney::workers::tsp {

/// Cities count from 0 here; files and solutions count from 1.
using City = int;
/// A tour lists each of its cities once; the arc back to the first is implied.
using Tour = std::vector<City>;
using Point = std::array<double, 3>;
/// A distance is the length of one arc. TSPLIB's are 32-bit integers.
using Distance = std::int32_t;

/// A length is a sum of distances.
struct Length {
  std::int64_t value = 0;
  Length& operator+=(Distance arc) {
    value += arc;
    return *this;
  }
  friend std::strong_ordering operator<=>(Length, Length) = default;
};

enum class Metric : std::uint8_t {
  matrix,
  euclidean,
  ceiling,
  manhattan,
  maximum,
  geographic,
  att,
  xray1,
  xray2,
  floor,
  /// Concorde and LKH call this GEOM.
  geographic_metres,
};

/// Tells whether the coordinates are a latitude and a longitude.
constexpr bool on_globe(Metric metric) {
  return metric == Metric::geographic || metric == Metric::geographic_metres;
}

/// Tells whether the coordinates are in degrees, so that no factor may be applied to them.
constexpr bool has_angles(Metric metric) {
  return on_globe(metric) || metric == Metric::xray1 || metric == Metric::xray2;
}

/// Holds the cities of an instance, and gives their distances exactly as TSPLIB defines them.
class Cities {
 public:
  /// Takes the matrix row by row; the diagonal is not used.
  Cities(int size, std::vector<Distance> matrix);
  /// Points in the plane have a third coordinate of 0.
  Cities(Metric metric, std::vector<Point> points);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool symmetric() const { return symmetric_; }
  [[nodiscard]] Metric metric() const { return metric_; }
  [[nodiscard]] bool has_coordinates() const { return metric_ != Metric::matrix; }
  /// Returns the coordinates as they were given.
  [[nodiscard]] const Point& coordinates(City city) const {
    return on_globe(metric_) ? degrees_[city] : points_[city];
  }

  [[nodiscard, gnu::always_inline]] Distance distance(City from, City to) const {
    if (metric_ == Metric::matrix) return matrix_[static_cast<std::size_t>(from) * size_ + to];
    const Point& a = points_[from];
    const Point& b = points_[to];
    if (metric_ != Metric::euclidean && metric_ != Metric::ceiling)
      return static_cast<Distance>(measure(a, b));
    // The two commonest metrics are worked out in line, as searches spend much of their time here.
    const auto square = [&](int axis) { return (a[axis] - b[axis]) * (a[axis] - b[axis]); };
    const double exact = std::sqrt(square(0) + square(1) + square(2));
    const auto whole = static_cast<Distance>(exact + (metric_ == Metric::euclidean ? 0.5 : 0));
    return whole + (metric_ == Metric::ceiling && whole < exact ? 1 : 0);
  }
  /// Returns the distances from a city to every city. The instance must be given as a matrix.
  [[nodiscard]] std::span<const Distance> row(City from) const {
    return std::span(matrix_).subspan(static_cast<std::size_t>(from) * size_, size_);
  }
  /// Returns the length of a closed tour, which is 0 for fewer than two cities.
  [[nodiscard]] Length length(std::span<const City> tour) const;

  /// Returns where a map draws the city.
  [[nodiscard]] std::array<double, 2> map_position(City city) const {
    const auto [x, y, z] = points_[city];
    return on_globe(metric_) ? std::array{y, x} : std::array{x, y};
  }
  /// Returns where a spatial index puts the city. On the globe that is a point of the unit sphere.
  [[nodiscard]] Point position(City city) const;
  /// No two cities whose positions differ by at least `gap` on each axis are closer than this.
  [[nodiscard]] double min_distance(const Point& gap) const;
  /// Two cities that are at most `distance` apart have positions within this Euclidean radius.
  [[nodiscard]] double max_radius(Distance distance) const;
  /// No two cities are farther apart than this.
  [[nodiscard]] double diameter_bound() const;

  /// Every tour must use these edges.
  std::vector<std::pair<City, City>> fixed_edges;

 private:
  /// Returns the distance between two points, which is a whole number.
  [[nodiscard]] double measure(const Point& a, const Point& b) const;

  int size_;
  Metric metric_;
  bool symmetric_ = true;
  std::vector<Distance> matrix_;
  /// On the globe, these are latitudes and longitudes in radians.
  std::vector<Point> points_;
  std::vector<Point> degrees_;
};

}  // namespace tourney::workers::tsp
