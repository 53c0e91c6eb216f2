#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "workers/namespace.hpp"

namespace tourney::workers::tsp {

/// From 0; files and solutions count from 1.
using City = int;
/// Every city once; the arc back to the first is implied.
using Tour = std::vector<City>;
using Point = std::array<double, 3>;
/// The length of one arc. TSPLIB's are 32-bit integers.
using Distance = std::int32_t;

/// A sum of distances.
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
  /// Concorde's and LKH's GEOM.
  geographic_metres,
};

/// Whether the coordinates are a latitude and a longitude.
constexpr bool on_globe(Metric metric) {
  return metric == Metric::geographic || metric == Metric::geographic_metres;
}

/// Whether the coordinates are in degrees, so that no factor may be applied to them.
constexpr bool has_angles(Metric metric) {
  return on_globe(metric) || metric == Metric::xray1 || metric == Metric::xray2;
}

/// A travelling salesman instance: the cities and their distances, exactly as TSPLIB defines them.
class Cities {
 public:
  /// Row by row; the diagonal is not used.
  Cities(int size, std::vector<Distance> matrix);
  /// Points in the plane have a third coordinate of 0.
  Cities(Metric metric, std::vector<Point> points);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool symmetric() const { return symmetric_; }
  [[nodiscard]] Metric metric() const { return metric_; }
  [[nodiscard]] bool has_coordinates() const { return metric_ != Metric::matrix; }
  /// As they were given.
  [[nodiscard]] const Point& coordinates(City city) const {
    return on_globe(metric_) ? degrees_[city] : points_[city];
  }

  [[nodiscard]] Distance distance(City from, City to) const {
    return metric_ == Metric::matrix ? matrix_[static_cast<std::size_t>(from) * size_ + to]
                                     : static_cast<Distance>(measure(points_[from], points_[to]));
  }
  [[nodiscard]] Length length(std::span<const City> tour) const;

  /// Where a map puts the city.
  [[nodiscard]] std::array<double, 2> map_position(City city) const {
    const auto [x, y, z] = points_[city];
    return on_globe(metric_) ? std::array{y, x} : std::array{x, y};
  }
  /// Where a spatial index puts the city.
  [[nodiscard]] Point position(City city) const;
  /// No two cities whose positions differ by at least `gap` on each axis are closer than this.
  [[nodiscard]] double min_distance(const Point& gap) const;
  /// No two cities are farther apart than this.
  [[nodiscard]] double diameter_bound() const;

  /// Edges that every tour must use.
  std::vector<std::pair<City, City>> fixed_edges;

 private:
  /// A whole number.
  [[nodiscard]] double measure(const Point& a, const Point& b) const;

  int size_;
  Metric metric_;
  bool symmetric_ = true;
  std::vector<Distance> matrix_;
  /// On the globe, latitude and longitude in radians.
  std::vector<Point> points_;
  std::vector<Point> degrees_;
};

}  // namespace tourney::workers::tsp
