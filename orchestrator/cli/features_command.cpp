#include <iostream>

#include "orchestrator/cli/commands.hpp"
#include "orchestrator/farm/farm.hpp"
#include "orchestrator/stages/inspection_stage.hpp"
#include "results/text/input_error.hpp"
#include "results/views/record_tables.hpp"
#include "workers/external/inspection.hpp"

namespace tourney {

int features_command(const FeaturesOptions& options) {
  Farm farm({});
  if (!farm.is_coordinator()) {
    farm.serve({});
    return 0;
  }
  const Catalogue catalogue = load_catalogue();
  std::vector<ListedInstance> listed;
  for (const std::string& file : options.files) listed.push_back({instance_at(file, catalogue)});
  tell_apart(listed);
  inspect_instances(listed, catalogue, {}, farm.coordinator());

  int status = 0;
  std::vector<Instance> readable;
  for (const ListedInstance& each : listed) {
    if (each.instance.readable()) {
      readable.push_back(each.instance);
    } else {
      status = report_error(InputError(each.instance.inspection.error));
    }
  }
  if (!readable.empty()) {
    print_table(std::cout, feature_table(readable, feature_names(listed, catalogue)),
                options.format);
  }
  return status;
}

}  // namespace tourney
