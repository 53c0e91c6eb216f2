#pragma once

#include "workers/run/run_task.hpp"

// A run takes more than one attempt only if something outside the campaign disturbs it.

namespace tourney::workers {

enum class Attempt : std::uint8_t {
  done,
  killed,  ///< A signal came from outside the campaign; the run's note says which.
  paused,  ///< It was suspended for a while, so the measured time is not the solver's.
};

/// Makes one attempt at a run. `finished` holds a judged run only if the result is `done`. It
/// throws as `perform_run` does.
Attempt attempt_run(const RunTask& task, WorkerContext& context, FinishedRun& finished);

}  // namespace tourney::workers
