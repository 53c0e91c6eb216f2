#include <iostream>

#include "base/text/input_error.hpp"
#include "orchestrator/cli/commands.hpp"
#include "orchestrator/cli/instance_files.hpp"
#include "orchestrator/selection/stored_selector.hpp"
#include "results/exchange/assembly.hpp"
#include "results/exchange/csv.hpp"
#include "workers/work/problem_types.hpp"

// `tourney predict` prints how a stored selector ranks the solvers for each instance.

namespace tourney::orchestrator {
namespace {

/// The table must have a column for each of `names`; it may have others.
InspectedFiles read_feature_table(const std::filesystem::path& file,
                                  const std::vector<std::string>& names) {
  const Sheet sheet = read_csv(file);
  std::vector<std::size_t> columns;
  columns.reserve(names.size());
  for (const std::string& name : names) columns.push_back(sheet.require({name}));
  const std::size_t instances = instance_column(sheet);
  InspectedFiles read{{}, names};
  for (const Sheet::Row& row : sheet.rows) {
    Instance& instance = read.instances.emplace_back();
    instance.name = sheet.name(row, instances);
    for (const std::size_t column : columns) {
      instance.inspection.features.push_back(sheet.number(row, column));
    }
  }
  return read;
}

}  // namespace

int predict_command(const PredictOptions& options) {
  if (options.instances.empty() && options.features.empty()) {
    throw InputError("give instances, or --features FILE.csv");
  }
  const StoredSelector selector(options.file);
  const InspectedFiles inspected =
      options.features.empty() ? inspect_named_files(options.instances, options.instance_format)
                               : read_feature_table(options.features, selector.feature_names());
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
