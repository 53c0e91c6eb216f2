#include <algorithm>
#include <memory>
#include <mutex>

#include "workers/tsp/greedy.hpp"
#include "workers/tsp/rollout/step_search.hpp"

namespace tourney::tsp {
namespace {

class IndexedSearch : public StepSearch {
 public:
  IndexedSearch(const Cities& cities, int lookahead, Team& team)
      : cities_(cities), lookahead_(lookahead), team_(team), all_(cities) {}

  Choice best(const PartialTour& tour, Length /*bound*/, const std::atomic<bool>& stop) override {
    // Near cities first: on instances this large, a step seldom ends within the time limit.
    std::vector<City> candidates = tour.remaining;
    std::ranges::sort(candidates, {},
                      [&](City city) { return cities_.distance(tour.visited.back(), city); });
    Choice best;
    std::mutex guard;
    team_.for_each(candidates.size(), 1, [&](std::size_t index, int) {
      const Choice found = best_after(tour, {candidates[index]}, candidates, stop);
      const std::lock_guard lock(guard);
      best = std::min(best, found);
    });
    return best;
  }

 private:
  [[nodiscard]] Choice best_after(const PartialTour& tour, const std::vector<City>& sequence,
                                  const std::vector<City>& candidates,
                                  const std::atomic<bool>& stop) const {
    if (stop) return {};
    if (sequence.size() == std::min(lookahead_, candidates.size())) {
      Tour extended = tour.visited;
      extended.insert(extended.end(), sequence.begin(), sequence.end());
      return {cities_.length(complete_greedily(std::move(extended), all_)), sequence};
    }
    Choice best;
    for (const City city : candidates) {
      if (stop) break;
      if (std::ranges::find(sequence, city) != sequence.end()) continue;
      std::vector<City> longer = sequence;
      longer.push_back(city);
      best = std::min(best, best_after(tour, longer, candidates, stop));
    }
    return best;
  }

  const Cities& cities_;
  std::size_t lookahead_;
  Team& team_;
  CityIndex all_;
};

}  // namespace

std::unique_ptr<StepSearch> indexed_search(const Cities& cities, int lookahead, Team& team) {
  return std::make_unique<IndexedSearch>(cities, lookahead, team);
}

}  // namespace tourney::tsp
