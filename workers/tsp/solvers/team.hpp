#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <vector>

#include "workers/namespace.hpp"

// A parallel loop with very little overhead for each call.

namespace tourney::workers::tsp {

/// Data that different threads write lie this many bytes apart, which avoids false sharing. It is
/// two cache lines, as processors fetch them in pairs.
inline constexpr std::size_t thread_separation = 128;

/// Keeps TBB threads together for a whole search. A step of rollout takes tens of microseconds,
/// which is too little to gather threads anew for each.
class Team {
 public:
  /// A body takes an index and the number of the member that runs it. It must not throw.
  using Body = std::function<void(std::size_t index, int member)>;

  /// Runs `lead` on this thread, with up to `threads` - 1 others standing by.
  static void run(int threads, const std::function<void(Team&)>& lead);

  [[nodiscard]] int size() const { return static_cast<int>(stretches_.size()); }

  /// Calls `body` for each index below `count`, `grain` at a time. A member starts on its own
  /// stretch, which keeps its data in that core's cache from one call to the next, then helps
  /// others.
  void for_each(std::size_t count, std::size_t grain, const Body& body);

 private:
  struct alignas(thread_separation) Stretch {
    std::atomic<std::size_t> next = 0;
    std::size_t end = 0;
  };

  explicit Team(int size) : stretches_(size) {}
  void take_part(int member);
  void stand_by(int member);

  std::vector<Stretch> stretches_;
  const Body* body_ = nullptr;
  std::size_t grain_ = 1;
  /// It is odd while a call of `for_each` is open to helpers.
  alignas(thread_separation) std::atomic<std::size_t> round_ = 0;
  std::atomic<bool> disbanded_ = false;
  alignas(thread_separation) std::atomic<int> helping_ = 0;
};

}  // namespace tourney::workers::tsp
