#include "orchestrator/campaign/pipeline/campaign_status.hpp"

#include <algorithm>

#include "base/values/enum_names.hpp"
#include "orchestrator/stages/run_stage.hpp"
#include "results/store/store.hpp"

namespace tourney::orchestrator {
namespace {

CampaignStatus survey(const Results& results, bool running, bool saved, const Progress& progress) {
  CampaignStatus status{results.settings.name, CampaignState::running, results.runs.size(),
                        results.planned_runs()};
  status.progress = progress;
  if (status.done > 0) {
    Seconds spent{0};
    for (const Run& run : results.runs) spent += run.time;
    status.work_left =
        spent * static_cast<double>(status.total - status.done) / static_cast<double>(status.done);
  }
  if (running) {
    status.workers = progress.workers;
    const bool paced = progress.stage == run_stage_name && progress.done > 0;
    status.time_left = paced ? progress.left : status.work_left / std::max(1, progress.workers);
  } else if (saved && status.total > 0 &&
             (status.done == status.total || !results.settings.imported.empty())) {
    status.state = CampaignState::finished;
    status.time_left = Seconds(0);
  } else {
    status.state = CampaignState::stopped;
  }
  return status;
}

}  // namespace

const std::string& state_name(CampaignState state) {
  static const EnumNames<CampaignState> names("state", {{CampaignState::running, "running"},
                                                        {CampaignState::stopped, "stopped"},
                                                        {CampaignState::finished, "finished"}});
  return names.name(state);
}

CampaignStatus read_campaign_status(const std::filesystem::path& file) {
  const bool running = ResultsLock::is_held(file);
  const Progress progress = read_status_file(file).value_or(FarmStatus{}).progress;
  return survey(load_results(file), running, !exists(companion(file, "journal")), progress);
}

}  // namespace tourney::orchestrator
