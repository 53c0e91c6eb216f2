#include "workers/tsp/solvers/local_search/evolution/regional_search.hpp"

#include <algorithm>

#include "workers/tsp/solvers/local_search/evolution/alternating_cycles.hpp"
#include "workers/tsp/solvers/local_search/evolution/edge_assembly.hpp"
#include "workers/tsp/solvers/local_search/iterated_search.hpp"

// The copies are merged in the manner of iterative partial transcription (Möbius, Freisleben, Merz
// and Schreiber, 1999), with alternating cycles as the parts. That pays on one thread too: a search
// that accepts longer tours gains in some places and loses in others, and only the gains are kept.

namespace tourney::workers::tsp {
namespace {

/// The copies are merged after each pass, and the next starts hot again from the result.
constexpr double max_passes = 3;
/// A pass starts by trying every city, which would take too much of a shorter one.
constexpr Seconds min_pass_per_city{10e-6};

/// The merging after a pass gets the rest of that pass's time.
constexpr double kicking_share = 0.95;

/// Differences fall into cycles at random, so a second sweep finds parts that the first did not.
constexpr int merging_sweeps = 2;
/// A longer reach finds few more joins, and merging must be quick.
constexpr int merging_reach = 50;

}  // namespace

void take_improvements(const SearchGraph& graph, LinkedTour& receiver, const LinkedTour& donor,
                       Random& random, const Schedule& schedule) {
  AlternatingCycles cycles(receiver.size());
  EdgeAssembly assembly(graph);
  for (int sweep = 0; sweep < merging_sweeps; ++sweep) {
    for (City first = 0; first < receiver.size() && !schedule.out_of_time();
         first += cycles.searched()) {
      // A change to the receiver outdates the cycles, so the tracing starts anew from where it was.
      cycles.start(receiver, donor, first);
      const Child* child = nullptr;
      while (child == nullptr && first + cycles.searched() < receiver.size() &&
             !schedule.out_of_time()) {
        const std::span<const City> cycle = cycles.next(random);
        if (!cycle.empty()) child = assembly.assemble(receiver, cycle, merging_reach);
      }
      if (child != nullptr) receiver.relink(child->changes);
    }
  }
}

Tour search_regions(const SearchGraph& graph, Tour tour, std::int64_t rounds,
                    const Schedule& schedule, Team& team, Random random, const Improved& improved) {
  const Cities& cities = graph.cities();
  const int regions = std::min(team.size(), cities.size());
  const auto border = [&](std::size_t region) {
    return static_cast<City>(region * cities.size() / regions);
  };
  const auto passes = static_cast<int>(
      std::clamp(schedule.time_left() / (min_pass_per_city * cities.size()), 1.0, max_passes));
  for (int left = passes; left > 0 && !schedule.out_of_time(); --left) {
    const Schedule pass = schedule.part(rounds / passes / regions, kicking_share / left);
    const std::uint64_t seed = random.next();
    // The copy after those of the regions stays as it is, so that the shortest is never longer.
    std::vector<Tour> copies(regions + 1, tour);
    team.for_each(regions, 1, [&](std::size_t region, int) {
      copies[region] =
          iterate_three_opt(graph, tour, {border(region), border(region + 1) - border(region)},
                            Keep::last, pass, Random(seed, region));
    });
    std::iter_swap(copies.begin(), std::ranges::min_element(copies, {}, [&](const Tour& copy) {
                     return cities.length(copy);
                   }));
    LinkedTour merged(std::move(copies.front()));
    for (int other = 1; other <= regions && !schedule.out_of_time(); ++other) {
      take_improvements(graph, merged, LinkedTour(std::move(copies[other])), random, schedule);
    }
    tour = merged.order();
    improved(cities.length(tour));
  }
  return tour;
}

}  // namespace tourney::workers::tsp
