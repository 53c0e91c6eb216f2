#pragma once

#include <string>
#include <vector>

#include "orchestrator/namespace.hpp"
#include "results/record/instance.hpp"

namespace tourney::orchestrator {

struct InspectedFiles {
  /// Those that can be read.
  std::vector<Instance> instances;
  std::vector<std::string> feature_names;
  /// 2 if some cannot; those have been reported.
  int exit_status = 0;
};

/// Reads the instances that a command line names, on the local cores. `format` may be empty.
InspectedFiles inspect_named_files(const std::vector<std::string>& files,
                                   const std::string& format);

}  // namespace tourney::orchestrator
