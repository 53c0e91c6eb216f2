#pragma once

#include "workers/run/run_task.hpp"

namespace tourney::workers {

enum class Attempt : std::uint8_t {
  done,
  killed,  ///< By a signal from outside the campaign; the run's note says how.
  paused,  ///< So its time is not the solver's.
};

/// One try at a run, whose outcome goes to `finished`.
Attempt attempt_run(const RunTask& task, WorkerContext& context, FinishedRun& finished);

}  // namespace tourney::workers
