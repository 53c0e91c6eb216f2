#pragma once

#include <array>
#include <atomic>
#include <span>
#include <vector>

#include "workers/tsp/solvers/rollout/places.hpp"
#include "workers/tsp/solvers/rollout/vectors.hpp"
#include "workers/tsp/solvers/team.hpp"

// Finds the nearest unvisited city from coordinates, in memory linear in the cities.
//
// The buckets are the leaves of a k-d tree (Friedman, Bentley and Finkel, 1977). They hold no
// record of what is visited, so any number of completions can share them, and a visit costs
// nothing. Vector instructions sift a whole bucket in single precision, and only the few cities
// that could be the nearest are measured exactly.

namespace tourney::workers::tsp {

class Buckets {
 public:
  /// The marks of a bucket fill one cache line.
  static constexpr Place bucket_size = 32;

  /// The buckets must not be searched if `stop` is raised while they are being built.
  Buckets(const Cities& cities, Team& team, const std::atomic<bool>& stop);

  /// Returns the city of each place.
  [[nodiscard]] const std::vector<City>& cities() const { return city_of_; }

  /// Returns the arc to the nearest open place. There must be one, and `from` must not be open. The
  /// marks must fill whole buckets, with none open beyond the last place.
  [[nodiscard]] Arc nearest(Place from, OpenPlaces open, Vectors vectors) const;

 private:
  struct alignas(64) Bucket {
    std::array<std::array<float, bucket_size>, 3> axes{};
    std::array<City, bucket_size> cities{};
  };
  struct Nearby {
    /// This is the square of the gap between the two buckets' boxes.
    float squared_gap = 0;
    Place bucket = 0;
  };
  struct Query;

  void split(std::span<City> cities, const std::vector<Point>& positions);
  void fill_buckets(const std::vector<Point>& positions);
  void list_nearby(Team& team, const std::atomic<bool>& stop);
  void sift(Place bucket_index, Query& query) const;
  [[nodiscard]] float squared_radius(Distance distance) const;

  const Cities& cities_;
  std::vector<City> city_of_;
  std::vector<Bucket> buckets_;
  /// Each bucket has a row of `listed_` buckets, nearest first.
  std::vector<Nearby> nearby_;
  std::size_t listed_ = 0;
  /// Single precision changes no distance between two positions by more than this.
  double rounding_ = 0;
};

}  // namespace tourney::workers::tsp
