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
  /// Give `patience`, in refactorisations, only to a watcher of a single solve.
  explicit SimplexWatcher(const std::atomic<bool>& stop,
                          std::int64_t patience = std::numeric_limits<std::int64_t>::max())
      : stop_(&stop), patience_(patience) {}
  [[nodiscard]] ClpEventHandler* clone() const override { return new SimplexWatcher(*this); }
  int event(Event happened) override {
    if (happened != endOfIteration && happened != endOfFactorization) return -1;
    idle_ = happened == endOfIteration ? 0 : idle_ + 1;
    return *stop_ || idle_ > patience_ ? 0 : -1;
  }

 private:
  const std::atomic<bool>* stop_;
  std::int64_t patience_;
  std::int64_t idle_ = 0;
};

}  // namespace tourney::workers
