#pragma once

#include <string>
#include <vector>
#include "orchestrator/campaign/pipeline/pipeline.hpp"

namespace tourney::orchestrator {

struct LaunchOptions {
  RunOptions run;
  int ranks = 1;
  std::vector<std::string> mpirun_arguments;
};

/// Runs the campaign under mpirun, starts it again whenever it breaks down, and returns the exit
/// status of its coordinator.
int launch_campaign(const LaunchOptions& options);

/// Becomes `command`, which is killed if the parent process dies.
int run_tethered(char** command);

}  // namespace tourney::orchestrator
