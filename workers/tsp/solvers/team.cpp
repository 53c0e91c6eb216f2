#include "workers/tsp/solvers/team.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <memory>
#include <thread>

namespace tourney::workers::tsp {
namespace {

/// Most waits are over in a microsecond; in a longer one, another thread may need the core.
constexpr int spins_before_yield = 20'000;

template <class Condition>
void spin_until(const Condition& holds) {
  for (int turn = 0; !holds(); turn = std::min(turn + 1, spins_before_yield)) {
    if (turn == spins_before_yield) std::this_thread::yield();
  }
}

}  // namespace

void Team::run(int threads, const std::function<void(Team&)>& lead) {
  Team team(threads == 1 ? 1 : std::min(threads, tbb::info::default_concurrency()));
  if (team.size() == 1) return lead(team);
  tbb::task_arena(team.size()).execute([&] {
    tbb::task_group helpers;
    for (int member = 1; member < team.size(); ++member) {
      helpers.run([&team, member] { team.stand_by(member); });
    }
    helpers.run_and_wait([&] {
      const std::unique_ptr<Team, void (*)(Team*)> disband(
          &team, [](Team* ended) { ended->disbanded_ = true; });
      lead(team);
    });
  });
}

void Team::take_part(int member) {
  for (int offset = 0; offset < size(); ++offset) {
    Stretch& stretch = stretches_[(member + offset) % size()];
    for (std::size_t first = 0;
         (first = stretch.next.fetch_add(grain_, std::memory_order_relaxed)) < stretch.end;) {
      for (std::size_t index = first; index < std::min(first + grain_, stretch.end); ++index) {
        (*body_)(index, member);
      }
    }
  }
}

void Team::stand_by(int member) {
  for (std::size_t last = 0, round = 0;; last = round) {
    spin_until([&] { return disbanded_ || ((round = round_) != last && round % 2 == 1); });
    if (disbanded_) return;
    ++helping_;
    if (round_ == round) take_part(member);
    --helping_;
  }
}

void Team::for_each(std::size_t count, std::size_t grain, const Body& body) {
  if (size() == 1 || count <= grain) {
    for (std::size_t index = 0; index < count; ++index) body(index, 0);
    return;
  }
  for (std::size_t member = 0; member < stretches_.size(); ++member) {
    stretches_[member].next.store(count * member / stretches_.size(), std::memory_order_relaxed);
    stretches_[member].end = count * (member + 1) / stretches_.size();
  }
  body_ = &body;
  grain_ = grain;
  // The lead waits only for helpers that have joined, so one that has no core holds up nothing.
  ++round_;
  take_part(0);
  ++round_;
  spin_until([&] { return helping_ == 0; });
}

}  // namespace tourney::workers::tsp
