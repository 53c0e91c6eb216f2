#pragma once

#include <vector>

#include "workers/tsp/solvers/local_search/evolution/linked_tour.hpp"

// The measure of how diverse a population of tours is.

namespace tourney::workers::tsp {

/// Counts how many tours of a population have each edge. The entropy is the sum over the edges of
/// -p log p, where p is the share of the tours that have the edge.
class EdgeEntropy {
 public:
  explicit EdgeEntropy(int cities) : edges_(cities) {}

  /// Adds a tour to the population if `copies` is 1, and removes it if that is -1.
  void count(const LinkedTour& tour, int copies);
  /// Records changes that are about to be made to one of the tours.
  void relink(const LinkedTour& tour, std::span<const Relink> changes);
  /// Returns how much entropy those changes would lose.
  [[nodiscard]] double loss(const LinkedTour& tour, std::span<const Relink> changes) const;

 private:
  struct Counted {
    City to;
    int tours;
  };

  [[nodiscard]] int tours_with(City from, City to) const;
  void add(City from, City to, int copies);

  /// An edge is listed at the lower of its cities, for as long as a tour has it.
  std::vector<std::vector<Counted>> edges_;
  int tours_ = 0;
  /// Entry k is k log k.
  std::vector<double> terms_{0, 0};
};

}  // namespace tourney::workers::tsp
