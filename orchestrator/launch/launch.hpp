#pragma once

#include <string>
#include <vector>

#include "orchestrator/campaign/pipeline/pipeline.hpp"

// This is `tourney launch`, which keeps a campaign going under mpirun although ranks die.

namespace tourney::orchestrator {

struct LaunchOptions {
  RunOptions run;
  int ranks = 1;
  std::vector<std::string> mpirun_arguments;
};

/// Runs the campaign under mpirun, starts it again whenever it breaks down, and returns the exit
/// status of its coordinator. Throws InputError if the campaign is faulty or mpirun is missing, and
/// std::runtime_error if it is stopped or its starts make no progress.
int launch_campaign(const LaunchOptions& options);

/// Replaces this process by `command`, which is killed if the parent process dies. It throws if the
/// command cannot start, and never returns.
int run_tethered(char** command);

}  // namespace tourney::orchestrator
