#include "orchestrator/cli/instance_files.hpp"

#include "base/terminal/console.hpp"
#include "base/text/input_error.hpp"
#include "orchestrator/farm/farm.hpp"
#include "orchestrator/stages/inspection_stage.hpp"
#include "workers/run/perform_task.hpp"
#include "workers/work/problem_types.hpp"

namespace tourney::orchestrator {

InspectedFiles inspect_named_files(const std::vector<std::string>& files,
                                   const std::string& format) {
  Farm farm({.local = true}, make_performer);
  const Catalogue& catalogue = builtin_catalogue();
  std::vector<ListedInstance> listed;
  listed.reserve(files.size());
  for (const std::string& file : files) listed.push_back({instance_at(file, format, catalogue)});
  tell_apart(listed);
  inspect_instances(listed, catalogue, {}, false, farm.coordinator());

  InspectedFiles inspected{{}, feature_names(listed, catalogue)};
  for (ListedInstance& each : listed) {
    if (each.instance.readable()) {
      inspected.instances.push_back(std::move(each.instance));
    } else {
      inspected.exit_status = report_error(InputError(each.instance.inspection.error));
    }
  }
  return inspected;
}

}  // namespace tourney::orchestrator
