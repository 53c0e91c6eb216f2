#pragma once

#include <ClpEventHandler.hpp>
#include <atomic>
#include <limits>

#include "workers/namespace.hpp"

namespace tourney::workers {

/// Ends a Clp solve once `stop` is raised, or when Clp only refactorises and never pivots, which it
/// can do for ever.
class SimplexWatcher : public ClpEventHandler {
 public:
  /// The solve ends after more than `max_idle` refactorisations with no pivot between them. Set
  /// that limit only on a watcher of a single solve.
  explicit SimplexWatcher(const std::atomic<bool>& stop,
                          std::int64_t max_idle = std::numeric_limits<std::int64_t>::max())
      : stop_(&stop), max_idle_(max_idle) {}
  [[nodiscard]] ClpEventHandler* clone() const override { return new SimplexWatcher(*this); }
  int event(Event happened) override {
    // Clp goes on after a negative answer, and stops after any other.
    constexpr int go_on = -1;
    constexpr int stop_solving = 0;
    if (happened != endOfIteration && happened != endOfFactorization) return go_on;
    idle_ = happened == endOfIteration ? 0 : idle_ + 1;
    return *stop_ || idle_ > max_idle_ ? stop_solving : go_on;
  }

 private:
  const std::atomic<bool>* stop_;
  std::int64_t max_idle_;
  std::int64_t idle_ = 0;
};

}  // namespace tourney::workers
