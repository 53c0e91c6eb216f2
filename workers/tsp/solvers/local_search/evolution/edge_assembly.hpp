#pragma once

#include <cstdint>
#include <vector>

#include "workers/tsp/solvers/local_search/evolution/linked_tour.hpp"
#include "workers/tsp/solvers/local_search/search_graph.hpp"

// The second half of edge assembly crossover, which makes a tour from an alternating cycle.

namespace tourney::workers::tsp {

/// A child is given by how it differs from the tour that receives the cycle.
struct Child {
  std::vector<Relink> changes;
  std::int64_t gain = 0;
};

/// Makes children without copying or changing their parent. Distances must be symmetric.
class EdgeAssembly {
 public:
  explicit EdgeAssembly(const SearchGraph& graph)
      : cities_(graph.cities()),
        neighbours_(graph.neighbours()),
        change_of_(cities_.size(), unchanged),
        inside_(cities_.size()) {}

  /// Replaces the parent's edges in an alternating cycle by the others, and joins the subtours that
  /// this leaves, at up to `reach` cities from a replaced edge. Returns null unless that gives a
  /// shorter tour. The next call overwrites the child.
  const Child* assemble(const LinkedTour& parent, std::span<const City> cycle, int reach);

 private:
  static constexpr int unchanged = -1;

  /// A segment is a path of the parent that the cycle leaves whole. It ends at the position `last`.
  struct Segment {
    int last;
    int size = 0;
    /// Leaders lead to the segment that stands for the whole subtour, and gives it its number.
    int leader = 0;
    /// This links the segments of a subtour in a ring.
    int next = 0;
    /// This is 0 unless the segment stands for its subtour.
    int subtour_size = 0;
  };
  /// A join replaces the edges a-b and c-d, of two subtours, by a-c and b-d.
  struct Join {
    std::int64_t cost;
    City a = -1, b = -1, c = -1, d = -1;
  };

  [[nodiscard]] const Links& links(City city) const {
    return change_of_[city] == unchanged ? parent_->links(city)
                                         : child_.changes[change_of_[city]].links;
  }
  void replace(City city, City old_link, City new_link);
  /// These return the number of the subtour that a city, or a segment, lies in.
  int subtour_of(City city);
  int subtour_at(int segment);
  /// Records that two cities are now in one subtour.
  void unite(City a, City b);
  void cut_into_subtours(std::span<const City> cycle);
  /// Sets `inside_` for all positions of a subtour.
  void mark(int subtour, char inside);
  /// Improves `best` by the joins at the city `a` of the marked subtour.
  void try_joins(City a, Join& best) const;
  /// Returns the cheapest join that it finds for the subtour, if that costs less than the child has
  /// gained.
  Join cheapest_join(int subtour, int reach);

  const Cities& cities_;
  const Neighbours& neighbours_;
  const LinkedTour* parent_ = nullptr;
  Child child_;
  /// This gives each city's index in the child's changes.
  std::vector<int> change_of_;
  std::vector<Segment> segments_;
  int subtours_ = 0;
  /// This marks the positions of the subtour that is being joined.
  std::vector<char> inside_;
};

}  // namespace tourney::workers::tsp
