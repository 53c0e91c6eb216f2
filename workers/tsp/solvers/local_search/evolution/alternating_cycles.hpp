#pragma once

#include <cstdint>
#include <vector>

#include "base/values/random.hpp"
#include "workers/namespace.hpp"
#include "workers/tsp/solvers/local_search/evolution/linked_tour.hpp"

// The first half of edge assembly crossover, which finds what one tour can take from another.

namespace tourney::workers::tsp {

/// Divides the edges that only one of two tours has into cycles that alternate between the tours.
/// It traces one cycle at a time, so a few cycles cost little however large the tours are.
class AlternatingCycles {
 public:
  explicit AlternatingCycles(int cities) : visits_(cities) {}

  /// Starts on two tours, which must outlive the tracing. Cycles are sought from the city `first`
  /// upwards, and then from city 0.
  void start(const LinkedTour& receiver, const LinkedTour& donor, City first);

  /// Returns the cities of another cycle, or none if all were found. Its first edge is the
  /// receiver's, and its last, which leads back to the first city, the donor's. The next call
  /// overwrites it.
  std::span<const City> next(Random& random);

  /// Returns how many cities have been searched for the start of a cycle.
  [[nodiscard]] int searched() const { return searched_; }

 private:
  /// The arrays have an entry for the receiver and one for the donor.
  struct Visit {
    /// The rest is valid only if this is the current `pair_`.
    std::uint64_t pair = 0;
    /// These are the edges that the other tour lacks and no walk has taken, and how many they are.
    std::array<Links, 2> open{};
    std::array<int, 2> count{};
    /// This is the index in `path_` at which the walk leaves the city by that tour, or else -1.
    std::array<int, 2> index{};
  };

  Visit& visit(City city);
  /// Finds a city that has an open edge, and starts the path there.
  bool start_path();

  std::array<const LinkedTour*, 2> tours_{};
  std::vector<Visit> visits_;
  std::uint64_t pair_ = 0;
  City first_ = 0;
  int searched_ = 0;
  std::vector<City> path_;
  std::vector<City> cycle_;
};

}  // namespace tourney::workers::tsp
