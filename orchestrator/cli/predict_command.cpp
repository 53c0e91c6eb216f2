#include <iostream>

#include "base/text/input_error.hpp"
#include "orchestrator/cli/commands.hpp"
#include "orchestrator/cli/instance_files.hpp"
#include "orchestrator/selection/stored_selector.hpp"
#include "results/exchange/feature_rows.hpp"
#include "workers/work/problem_types.hpp"

// `tourney predict` prints how a stored selector ranks the solvers for each instance.

namespace tourney::orchestrator {
int predict_command(const PredictOptions& options) {
  if (options.instances.empty() && options.features.empty()) {
    throw InputError("give instances, or --features FILE.csv");
  }
  const StoredSelector selector(options.file);
  const InspectedFiles inspected =
      options.features.empty()
          ? inspect_named_files(options.instances, options.instance_format)
          : InspectedFiles{read_feature_rows(options.features, selector.feature_names()),
                           selector.feature_names()};
  if (inspected.instances.empty()) return inspected.exit_status;
  if (options.features.empty())
    selector.require_own_features(inspected.instances, builtin_catalogue());
  const auto layout = [](const Recommendation& ranked, auto field) {
    field("instance", ranked.instance);
    field("rank", ranked.rank);
    field("solver", ranked.solver);
    field("prediction", ranked.prediction);
    field("outside", ranked.outside);
  };
  print_table(std::cout,
              tabulate(selector.rank(inspected.instances, inspected.feature_names), layout),
              options.format);
  return inspected.exit_status;
}

}  // namespace tourney::orchestrator
