#include <memory>
#include <optional>
#include <utility>

#include "workers/tsp/solvers/rollout/completion.hpp"
#include "workers/tsp/solvers/rollout/step_search.hpp"

// One step of rollout with a lookahead of 2 or more. Sequences that end in the same city and differ
// only in the city before it share one greedy completion: each is that completion with one city
// taken away. A sequence is given up as soon as its excess passes the best one's.

namespace tourney::workers::tsp {
namespace {

/// Holds what the threads share during a step.
struct alignas(thread_separation) Step {
  const PartialTour& tour;
  const std::atomic<bool>& stop;
  Length base;
  /// This is the smallest excess found. Sequences that only equal it are not given up, so the
  /// winner among equals does not depend on which thread comes first.
  std::atomic<Excess> limit;
};

/// Does one thread's part of a step.
class alignas(thread_separation) Explorer {
 public:
  Explorer(const ArcTable& table, int size, City home)
      : table_(table), completion_(table, size, home), reached_(size + 2) {}

  Choice take_best() { return std::exchange(best_, {}); }

  /// Tries the sequences of `length` cities that belong to `city`: those that end in it if the
  /// length is 2, else those that start with it.
  void explore(Step& step, City city, std::size_t length) {
    if (length == 2) return try_pairs(step, step.tour.remaining, city, 0);
    extend(step, step.tour.remaining, city, 0, length);
  }

 private:
  [[nodiscard]] City tip(const Step& step) const {
    return opening_.empty() ? step.tour.visited.back() : opening_.back();
  }

  void extend(Step& step, std::vector<City> free, City next, Excess spent, std::size_t length) {
    spent += table_.excess(tip(step), next);
    if (spent > step.limit.load(std::memory_order_relaxed)) return;
    opening_.push_back(next);
    std::erase(free, next);
    for (const City city : free) {
      if (step.stop.load(std::memory_order_relaxed)) break;
      if (opening_.size() + 2 == length) {
        try_pairs(step, free, city, spent);
      } else {
        extend(step, free, city, spent, length);
      }
    }
    opening_.pop_back();
  }

  /// Tries the opening, then each other free city, then `last`.
  void try_pairs(Step& step, const std::vector<City>& free, City last, Excess spent) {
    completion_.clear();
    completion_.build(last, free);
    const Completion::Slot home = completion_.last() + 1;
    for (Completion::Slot slot = 2; slot <= home; ++slot) {
      reached_[slot] = reached_[slot - 1] + completion_.stop(slot).excess;
    }
    const City from = tip(step);
    for (Completion::Slot gap = 2; gap < home; ++gap) {
      const Excess limit = step.limit.load(std::memory_order_relaxed);
      if (spent + reached_[gap - 1] > limit) break;
      const City city = completion_.stop(gap).city;
      const Excess before =
          spent + table_.excess(from, city) + table_.excess(city, last) + reached_[gap - 1];
      if (before > limit) continue;
      const Completion::Detour detour = completion_.explore(gap, limit - before);
      if (detour.rejoin == 0) continue;
      const Excess total = before + detour.excess + reached_[home] - reached_[detour.rejoin];
      if (total <= limit) offer(step, total, city, last);
    }
  }

  void offer(Step& step, Excess total, City city, City last) {
    Choice choice{{step.base.value + total}, opening_};
    choice.sequence.insert(choice.sequence.end(), {city, last});
    if (choice < best_) best_ = std::move(choice);
    Excess limit = step.limit;
    while (total < limit && !step.limit.compare_exchange_weak(limit, total)) {
    }
  }

  const ArcTable& table_;
  Completion completion_;
  /// Each entry is the excess of the completion up to that slot.
  std::vector<Excess> reached_;
  /// The opening is the sequence being tried, without its last two cities.
  std::vector<City> opening_;
  Choice best_;
};

class DetourSearch : public StepSearch {
 public:
  DetourSearch(const Cities& cities, int lookahead, const Crew& crew)
      : size_(cities.size()),
        lookahead_(lookahead),
        crew_(crew),
        table_(cities, crew.team, crew.stop),
        explorers_(crew.team.size()) {}

  Choice operator()(const PartialTour& tour, Length known) override {
    if (tour.remaining.size() == 1) return {known, tour.remaining};
    table_.narrow(tour, true);
    const Length base = table_.base_length(tour);
    Step step{tour, crew_.stop, base, known.value - base.value};
    const std::size_t length = std::min(lookahead_, tour.remaining.size());
    crew_.team.for_each(tour.remaining.size(), 1, [&](std::size_t index, int member) {
      // Nothing is kept from step to step, so the candidates can be dealt out evenly each time.
      if (crew_.stop || !crew_.owns(static_cast<Move>(index))) return;
      std::optional<Explorer>& explorer = explorers_[member];
      if (!explorer) explorer.emplace(table_, size_, tour.visited.front());
      explorer->explore(step, tour.remaining[index], length);
    });
    Choice best;
    for (std::optional<Explorer>& explorer : explorers_) {
      if (explorer) best = std::min(best, explorer->take_best());
    }
    return best;
  }

 private:
  int size_;
  std::size_t lookahead_;
  Crew crew_;
  ArcTable table_;
  std::vector<std::optional<Explorer>> explorers_;
};

}  // namespace

std::unique_ptr<StepSearch> detour_search(const Cities& cities, int lookahead, const Crew& crew) {
  return std::make_unique<DetourSearch>(cities, lookahead, crew);
}

}  // namespace tourney::workers::tsp
