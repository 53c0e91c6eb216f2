#include <fmt/format.h>

#include <cmath>
#include <iostream>

#include "base/text/words.hpp"
#include "orchestrator/cli/commands.hpp"
#include "orchestrator/farm/status_file.hpp"
#include "results/store/store.hpp"

namespace tourney::orchestrator {
namespace {

struct CampaignStatus {
  std::string name;
  /// "running", "stopped" or "finished".
  std::string state;
  std::size_t done = 0;
  std::size_t total = 0;
  int workers = 0;
  Seconds time_left{missing};
  /// Of the missing runs, if they are like the stored ones.
  Seconds work_left{missing};
};

CampaignStatus survey(const Results& results, bool running, bool saved, const Progress& progress) {
  CampaignStatus status{results.settings.name, "running", results.runs.size(),
                        results.planned_runs()};
  if (status.done > 0) {
    Seconds spent{0};
    for (const Run& run : results.runs) spent += run.time;
    status.work_left =
        spent * static_cast<double>(status.total - status.done) / static_cast<double>(status.done);
  }
  if (running) {
    status.workers = progress.workers;
    const bool paced = progress.stage == "runs" && progress.done > 0;
    status.time_left = paced ? progress.left : status.work_left / std::max(1, progress.workers);
  } else if (saved && status.total > 0 &&
             (status.done == status.total || !results.settings.imported.empty())) {
    status.state = "finished";
    status.time_left = Seconds(0);
  } else {
    status.state = "stopped";
  }
  return status;
}

std::string in_words(const CampaignStatus& status, const Progress& progress) {
  std::string words =
      fmt::format("{}: {}, {}/{} runs done", status.name, status.state, status.done, status.total);
  if (status.state == "running") {
    words += fmt::format(" on {}", counted(status.workers, "worker"));
    if (progress.stage != "runs" && !progress.stage.empty()) {
      return words + "; now at " + describe(progress);
    }
    return words + (std::isnan(status.time_left.count())
                        ? "; time left not yet known"
                        : fmt::format("; about {} left", format_duration(status.time_left)));
  }
  if (status.state == "finished") return words;
  if (!std::isnan(status.work_left.count())) {
    words += fmt::format("; about {} of solver time left", format_duration(status.work_left));
  }
  return words + "; `tourney run` goes on from here";
}

}  // namespace

int status_command(const ShowOptions& options) {
  const bool running = ResultsLock::is_held(options.file);
  const Progress progress = read_status_file(options.file).value_or(FarmStatus{}).progress;
  const CampaignStatus status = survey(load_results(options.file), running,
                                       !exists(companion(options.file, "journal")), progress);
  if (options.format == TableFormat::table) {
    std::cout << printable(in_words(status, progress)) << '\n';
    return 0;
  }
  const auto layout = [](const CampaignStatus& row, auto field) {
    field("name", row.name);
    field("state", row.state);
    field("done", row.done);
    field("total", row.total);
    field("workers", row.workers);
    field("time_left", row.time_left);
  };
  print_table(std::cout, tabulate(std::vector{status}, layout), options.format);
  return 0;
}

}  // namespace tourney::orchestrator
