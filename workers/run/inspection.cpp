#include "workers/run/inspection.hpp"

#include <fmt/format.h>

#include "workers/requests/requests.hpp"

namespace tourney::workers {

std::vector<Inspection> inspect_files(const InspectRequest& request, WorkerContext& context) {
  try {
    return context.ask("inspect", request).get<std::vector<Inspection>>();
  } catch (const WorkFailure& failure) {
    // It is not known which file was to blame, so each is tried alone.
    const std::vector<ProblemSource>& sources = request.sources;
    std::vector<Inspection> inspections(sources.size());
    for (std::size_t index = 0; index < sources.size(); ++index) {
      if (sources.size() == 1) {
        inspections[index].error = fmt::format("{}: {}", sources[index].file, failure.what());
      } else {
        inspections[index] = inspect_files({{sources[index]}, request.with_bound}, context).front();
      }
    }
    return inspections;
  }
}

std::vector<Check> recheck_solutions(const RecheckRequest& request, WorkerContext& context) {
  try {
    return context.ask("recheck", request).get<std::vector<Check>>();
  } catch (const WorkFailure& failure) {
    return {request.solutions.size(), Check{Check::Outcome::uncheckable, missing, failure.what()}};
  }
}

}  // namespace tourney::workers
