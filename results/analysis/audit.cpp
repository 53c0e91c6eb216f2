#include "results/analysis/audit.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace tourney::results {
namespace {

InstanceAuditResult audit_runs(const Results& results, const Instance& instance,
                               std::span<const StoredRun* const> runs) {
  std::vector<AuditInput> inputs;
  inputs.reserve(runs.size());
  for (const StoredRun* run : runs) inputs.push_back({&results, run});
  return audit_instance(instance, results.settings.tolerances, inputs);
}

}  // namespace

double certified_gap(const Instance& instance, double objective) {
  const Sense sense = instance.inspection.sense;
  double bound = instance.inspection.certified_bound;
  const double published = full_reference(instance).dual_bound;
  // A published dual bound that the objective value beats has been refuted, and is not used.
  if (sign_of(sense) * (objective - published) >= 0 &&
      !(sign_of(sense) * (bound - published) > 0)) {
    bound = published;
  }
  return std::isfinite(bound) && std::isfinite(objective)
             ? Bounds::of(sense, objective, bound).relative_gap(sense)
             : missing;
}

Audit audit(const Results& results) {
  Audit whole;
  whole.verdicts.reserve(results.runs.size());
  const auto groups = results.runs_by_instance();
  for (std::size_t index = 0; index < groups.size(); ++index) {
    InstanceAuditResult audited =
        audit_runs(results, results.instances[index], addresses_of(groups[index]));
    whole.instances.push_back(audited.instance);
    std::ranges::move(audited.verdicts, std::back_inserter(whole.verdicts));
    std::ranges::move(audited.findings, std::back_inserter(whole.findings));
  }
  return whole;
}

std::vector<const StoredRun*> confirmed_solving_runs(const Results& results,
                                                     std::span<const StoredRun* const> runs) {
  if (runs.empty()) return {};
  const Instance& instance = results.instances[runs.front()->instance_index];
  const InstanceAuditResult audited = audit_runs(results, instance, runs);
  if (audited.instance.disputed || std::ranges::any_of(audited.verdicts, &Verdict::awaits_repair))
    return {};
  const bool imported = !results.settings.imported.empty();
  const bool claims_suffice = !instance.inspection.checkable ||
                              std::ranges::none_of(results.solvers, &SolverRecord::verify);
  std::vector<const StoredRun*> found;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const Verdict& verdict = audited.verdicts[index];
    const bool confirmed = verdict.status == Status::optimal
                               ? runs[index]->verified || claims_suffice
                               : verdict.status == Status::infeasible && !verdict.unconfirmed;
    if (confirmed || (imported && is_solved(verdict.status))) found.push_back(runs[index]);
  }
  return found;
}

}  // namespace tourney::results
