#include "orchestrator/stages/recheck_stage.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>
#include <vector>

#include "orchestrator/farm/farm.hpp"
#include "results/analysis/audit.hpp"
#include "results/analysis/comparison.hpp"
#include "results/record/judgement.hpp"
#include "workers/requests/requests.hpp"
#include "workers/run/perform_task.hpp"

namespace tourney::orchestrator {
namespace {

/// A task is a group of runs on one instance.
class RecheckStage : public Stage {
 public:
  RecheckStage(std::vector<std::vector<StoredRun*>> groups, const Results& results, bool repair)
      : groups_(std::move(groups)), results_(results), repair_(repair) {}

  [[nodiscard]] std::string name() const override { return repair_ ? "repairs" : "checks"; }
  [[nodiscard]] std::size_t size() const override { return groups_.size(); }
  [[nodiscard]] std::string label(std::size_t index) const override {
    const Run& run = *groups_[index].front();
    return fmt::format("{} the point of {} on {} with seed {}", repair_ ? "repairing" : "measuring",
                       run.solver, run.instance, run.seed);
  }

  [[nodiscard]] Task task(std::size_t index) const override {
    const Instance& instance = results_.instances[groups_[index].front()->instance_index];
    RecheckRequest request{
        source_of(instance), instance.content, {}, results_.settings.tolerances, repair_};
    for (const StoredRun* run : groups_[index])
      request.solutions.push_back(results_.detail(*run).solution);
    return {task_kind::recheck, Payload::of(std::move(request))};
  }

  void finish(std::size_t index, Payload output) override {
    const auto checks = output.take<std::vector<Check>>();
    for (std::size_t position = 0; position < checks.size(); ++position) {
      Run& run = *groups_[index].at(position);
      if (repair_) {
        apply_repair(checks[position], results_.settings.limits, results_.settings.tolerances, run);
      } else {
        run.violation = checks[position].violation;
      }
    }
  }

  [[nodiscard]] std::optional<Payload> set_aside_output(std::size_t index) const override {
    return Payload::of(std::vector(
        groups_[index].size(),
        Check{Check::Outcome::uncheckable, missing, "its worker was lost in each try"}));
  }

 private:
  std::vector<std::vector<StoredRun*>> groups_;
  const Results& results_;
  bool repair_;
};

void measure_violations(Results& results, Coordinator& coordinator) {
  // An instance is read once for a group. Its points travel in one message, which this keeps to
  // about ten megabytes.
  constexpr std::uint64_t max_values = 1 << 20;
  std::vector<std::vector<StoredRun*>> groups;
  std::uint64_t values = 0;
  for (StoredRun& run : results.runs) {
    if (!run.verified || !std::isnan(run.violation)) continue;
    if (groups.empty() || groups.back().front()->instance_index != run.instance_index ||
        values > max_values) {
      groups.emplace_back();
      values = 0;
    }
    groups.back().push_back(&run);
    values += run.location.solution.size;
  }
  if (groups.empty()) return;
  RecheckStage stage(std::move(groups), results, false);
  coordinator.work_through(stage);
}

}  // namespace

void repair_points(std::span<StoredRun* const> runs, const Results& results,
                   Coordinator& coordinator) {
  if (runs.empty()) return;
  std::vector<std::vector<StoredRun*>> alone;
  alone.reserve(runs.size());
  for (StoredRun* run : runs) alone.push_back({run});
  RecheckStage stage(std::move(alone), results, true);
  coordinator.work_through(stage);
}

void recheck_points(Results& results, Coordinator& coordinator) {
  measure_violations(results, coordinator);
  // A repair only takes obstacles away from other points, so one round is enough.
  const Audit audited = audit(results);
  std::vector<StoredRun*> waiting;
  for (StoredRun& run : results.runs) {
    if (audited.verdict(results, run).awaits_repair) waiting.push_back(&run);
  }
  repair_points(waiting, results, coordinator);
}

void repair_crossing_points(Results& before, Results& after) {
  const std::vector<AuditInput> waiting = awaiting_repair(before, after);
  if (waiting.empty()) return;
  Farm farm({.local = true}, make_performer);
  for (Results* results : {&before, &after}) {
    std::vector<StoredRun*> runs;
    for (const AuditInput& input : waiting) {
      if (input.results == results) runs.push_back(&results->runs[results->index_of(*input.run)]);
    }
    repair_points(runs, *results, farm.coordinator());
  }
}

}  // namespace tourney::orchestrator
