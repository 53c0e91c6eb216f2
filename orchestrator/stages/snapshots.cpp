#include "orchestrator/stages/snapshots.hpp"

#include <fmt/format.h>

#include "base/terminal/console.hpp"

namespace tourney::orchestrator {

void BackgroundSnapshots::offer(const Results& results) {
  if (writing_.valid()) {
    if (writing_.wait_for(Seconds(0)) != std::future_status::ready) return;
    try {
      writing_.get();
    } catch (const std::exception& error) {
      notify(fmt::format("warning: {}; the journal has every run", error.what()));
    }
    pause_ = std::max(min_pause, pause_factor * since_last_.elapsed());
    since_last_ = {};
  }
  if (since_last_.elapsed() < pause_ || results.runs.size() == runs_saved_) return;
  runs_saved_ = results.runs.size();
  since_last_ = {};
  writing_ = std::async(std::launch::async, [this, copy = results]() mutable {
    copy.arrange();
    store_.snapshot(copy, audit(copy), [this] { return cancelled_.load(); });
  });
}

}  // namespace tourney::orchestrator
