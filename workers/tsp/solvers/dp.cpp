#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <limits>
#include <memory>

#include "workers/problem/problem.hpp"
#include "workers/tsp/model/tours.hpp"
#include "workers/tsp/problem_type.hpp"

// The dynamic program of Bellman (1962) and of Held and Karp (1962). The shortest path through a
// set of cities to a given last one follows from the shortest paths through that set without the
// last one. For n cities it takes about n² 2ⁿ steps and n 2ⁿ numbers, so memory sets the limit.

namespace tourney::workers::tsp {
namespace {

/// Holds the length of the shortest path from city 0 through each set of the other cities to each
/// last one. Bit i of a set stands for city i + 1.
template <class Sum>
class PathTable {
 public:
  using Set = std::uint64_t;

  static double bytes_for(int cities) { return (cities - 1) * std::ldexp(sizeof(Sum), cities - 2); }

  explicit PathTable(const Cities& cities)
      : size_(cities.size()),
        others_(size_ - 1),
        lengths_(new Sum[static_cast<std::size_t>(bytes_for(size_)) / sizeof(Sum)]) {
    for (City to = 0; to < size_; ++to) {
      for (City from = 0; from < size_; ++from) into_.push_back(cities.distance(from, to));
    }
  }

  /// Fills the table and traces an optimal tour back. Returns an empty tour if `stop` is raised.
  Tour solve(const std::atomic<bool>& stop) {
    const Set all = (Set{1} << others_) - 1;
    for (Set set = 0; set < all; ++set) {
      if (stop.load(std::memory_order_relaxed)) return {};
      load_ends(set);
      for (Set outside = all & ~set; outside != 0; outside &= outside - 1) {
        const int next = std::countr_zero(outside);
        at(set, next) = best_way(next + 1).first;
      }
    }
    Tour tour(size_);
    Set set = all;
    for (int index = others_; index > 0; --index) {
      load_ends(set);
      tour[index] = best_way(tour[(index + 1) % size_]).second;
      set ^= Set{1} << (tour[index] - 1);
    }
    return tour;
  }

 private:
  /// A path's set never has its last city, so that bit is squeezed out, which halves the table.
  Sum& at(Set passed, int last) {
    const Set low = (Set{1} << last) - 1;
    return lengths_[(static_cast<Set>(last) << (others_ - 1)) +
                    ((passed & low) | (passed >> 1 & ~low))];
  }

  /// Lists in `ends_`, for each city of `set`, the shortest path through the set that ends there.
  void load_ends(Set set) {
    ends_.clear();
    if (set == 0) ends_.emplace_back(0, 0);
    for (Set left = set; left != 0; left &= left - 1) {
      const int last = std::countr_zero(left);
      ends_.emplace_back(at(set ^ Set{1} << last, last), last + 1);
    }
  }

  /// Extends the paths in `ends_` to `to`. Returns the shortest length, and the city before `to`.
  [[nodiscard]] std::pair<Sum, City> best_way(City to) const {
    std::pair<Sum, City> best{std::numeric_limits<Sum>::max(), 0};
    for (const auto& [length, from] : ends_) {
      const Sum total = length + into_[to * size_ + from];
      best = total < best.first ? std::pair(total, from) : best;
    }
    return best;
  }

  int size_;
  int others_;
  std::unique_ptr<Sum[]> lengths_;  // NOLINT(modernize-avoid-c-arrays): left unfilled.
  std::vector<Sum> into_;
  std::vector<std::pair<Sum, City>> ends_;
};

template <class Sum>
Tour solve_with(const Cities& cities, SolveContext& context) {
  // The rest of the process needs some memory too.
  constexpr double other_bytes = 0x1p24;
  // The need is shown in GiB, as it may overflow a count of bytes.
  constexpr double gibibyte = 0x1p30;
  const double needed = PathTable<Sum>::bytes_for(cities.size()) + other_bytes;
  if (needed > static_cast<double>(context.limits().memory.count)) {
    throw NeedsMemory(fmt::format("{} cities need {:.3g} GiB, and the memory limit is {}",
                                  cities.size(), needed / gibibyte,
                                  format_bytes(context.limits().memory)));
  }
  return PathTable<Sum>(cities).solve(context.stop());
}

/// Tells whether every tour's length fits 32 bits, which halves the table.
bool sums_fit_32_bits(const Cities& cities) {
  // A larger instance is refused for its memory, whatever the answer is.
  constexpr int max_scanned = 64;
  double largest = 0;
  for (City from = 0; from < std::min(cities.size(), max_scanned); ++from) {
    for (City to = 0; to < std::min(cities.size(), max_scanned); ++to) {
      largest = std::max(largest, std::abs(1.0 * cities.distance(from, to)));
    }
  }
  return largest * cities.size() < std::numeric_limits<std::int32_t>::max();
}

}  // namespace

BuiltinSolver dp_solver() {
  return {{.name = "dp",
           .version = 1,
           .summary = "exact dynamic programming over sets of cities, for up to about 30",
           .proves = true,
           .declines = {fixed_edges_trait, salesmen_trait},
           .options = {}},
          [](const Problem& problem, SolveContext& context) {
            const Cities& cities = cities_of(problem);
            const Tour tour = cities.size() == 1 ? Tour{0}
                              : sums_fit_32_bits(cities)
                                  ? solve_with<std::int32_t>(cities, context)
                                  : solve_with<std::int64_t>(cities, context);
            if (!tour.empty()) {
              reporter(context)(cities.length(tour));
              context.report_bound(static_cast<double>(cities.length(tour).value));
            }
            return to_numbers(tour);
          }};
}

}  // namespace tourney::workers::tsp
