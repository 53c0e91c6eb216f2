#include <algorithm>
#include <limits>
#include <memory>
#include <optional>

#include "workers/tsp/solvers/rollout/completion.hpp"
#include "workers/tsp/solvers/rollout/step_search.hpp"

// One step of rollout with a lookahead of 1. Each candidate keeps its greedy completion from step
// to step. A step takes only one city away, so the completion is mended by a short detour and is
// never built again.

namespace tourney::workers::tsp {
namespace {

class MendingSearch : public StepSearch {
 public:
  MendingSearch(const Cities& cities, const Crew& crew)
      : size_(cities.size()),
        crew_(crew),
        table_(cities, crew.team, crew.stop),
        completions_(size_) {}

  Choice operator()(const PartialTour& tour, Length /*known*/) override {
    table_.narrow(tour, false);
    const City here = tour.visited.back();
    if (tour.visited.size() == 1) {
      std::ranges::copy_if(tour.remaining, std::back_inserter(own_),
                           [&](City city) { return crew_.owns(city); });
    }
    std::erase(own_, here);
    // Mending is quick, so a thread takes several candidates at a time.
    constexpr std::size_t grain = 4;
    std::vector<MemberBest> member_bests(crew_.team.size());
    crew_.team.for_each(own_.size(), grain, [&](std::size_t index, int member) {
      if (crew_.stop.load(std::memory_order_relaxed)) return;
      const City city = own_[index];
      std::optional<Completion>& completion = completions_[city];
      if (completion) {
        completion->remove(here);
      } else {
        completion.emplace(table_, size_, tour.visited.front()).build(city, tour.remaining);
      }
      auto& best = member_bests[member].best;
      best = std::min(best, {table_.excess(here, city) + completion->excess(), city});
    });
    const auto [excess, city] = std::ranges::min(member_bests, {}, &MemberBest::best).best;
    if (excess == unknown) return {};
    return {{table_.base_length(tour).value + excess}, {city}};
  }

 private:
  static constexpr Excess unknown = std::numeric_limits<Excess>::max();
  /// Holds the best candidate that one member of the team has seen.
  struct alignas(thread_separation) MemberBest {
    std::pair<Excess, City> best{unknown, 0};
  };

  int size_;
  Crew crew_;
  ArcTable table_;
  /// This process keeps these candidates from the first step to the last.
  std::vector<City> own_;
  std::vector<std::optional<Completion>> completions_;
};

}  // namespace

std::unique_ptr<StepSearch> mending_search(const Cities& cities, const Crew& crew) {
  return std::make_unique<MendingSearch>(cities, crew);
}

}  // namespace tourney::workers::tsp
