#include <iostream>

#include "orchestrator/cli/commands.hpp"
#include "orchestrator/cli/instance_files.hpp"
#include "results/summary/record_tables.hpp"

// `tourney features` prints the features of instances.

namespace tourney::orchestrator {

int features_command(const FeaturesOptions& options) {
  const InspectedFiles inspected = inspect_named_files(options.files, options.instance_format);
  if (!inspected.instances.empty()) {
    print_table(std::cout, feature_table(inspected.instances, inspected.feature_names),
                options.format);
  }
  return inspected.exit_status;
}

}  // namespace tourney::orchestrator
