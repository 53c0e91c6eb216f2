#include <fmt/format.h>

#include "base/terminal/console.hpp"
#include "base/terminal/signals.hpp"
#include "orchestrator/cli/commands.hpp"
#include "orchestrator/cli/reporting.hpp"
#include "results/report/report.hpp"
#include "results/store/store.hpp"
#include "workers/process/this_host.hpp"
#include "workers/requests/requests.hpp"
#include "workers/run/worker_context.hpp"
#include "workers/work/problem_types.hpp"

// `tourney report` writes the HTML report. The report's own code cannot read instances, so this
// file lends it tourney-work to draw them.

namespace tourney::orchestrator {
namespace {

/// Returns the default path of the report, which is never that of the results file itself.
std::filesystem::path report_of(std::filesystem::path file) {
  return file.extension() == ".html" ? file.concat(".html") : file.replace_extension(".html");
}

void write_illustrated(const Analysis& analysis, const std::filesystem::path& file) {
  const Catalogue& catalogue = builtin_catalogue();
  const auto can_draw = [&](const Instance& instance) {
    const ProblemTypeSpec* const problem_type = catalogue.problem_type_reading(instance.format);
    return problem_type != nullptr && problem_type->draws;
  };
  const auto draw = [](const std::vector<Illustrator::Order>& orders) {
    std::vector<DrawRequest> requests;
    requests.reserve(orders.size());
    for (const auto& [instance, solutions] : orders) {
      requests.push_back({source_of(*instance), instance->content, solutions});
    }
    WorkerContext context{{}, this_host().memory, [] { return !stop_requested(); }};
    return context.ask("draw", requests).get<std::vector<Drawing>>();
  };
  write_report(analysis, {can_draw, draw}, file);
  notify(fmt::format("The report is {}", file.string()));
}

}  // namespace

void report_beside(const Analysis& analysis, const std::filesystem::path& file) {
  try {
    write_illustrated(analysis, report_of(file));
  } catch (const std::exception& error) {
    notify(fmt::format("warning: no report: {}", error.what()));
  }
}

int report_command(const ReportOptions& options) {
  const Results results = load_results(options.file);
  write_illustrated(Analysis(results),
                    options.output.empty() ? report_of(options.file) : options.output);
  return 0;
}

}  // namespace tourney::orchestrator
