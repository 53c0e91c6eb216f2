#include "orchestrator/campaign/former_keys.hpp"

#include <map>

#include "results/record/judgement.hpp"
#include "workers/run/output_parser.hpp"

namespace tourney::orchestrator {
namespace {

/// Judges a failed run again if its log, read by today's patterns, claims that it is unbounded, or
/// infeasible or unbounded.
void read_ending_again(const SolverDefinition& solver, const Results& results, StoredRun& run) {
  // Format 1 has only this note to tell such a run from one that crashed.
  if (run.status != Status::failed || run.note != "ended with no solution") return;
  OutputParser parser(solver, run.sense, run.time);
  parser.feed(results.detail(run).log, run.time);
  Evidence evidence;
  evidence.sense = run.sense;
  evidence.proves = solver.proves;
  evidence.time = run.time;
  evidence.claims = parser.claims();
  const ClaimedStatus claimed = evidence.claims.status;
  if (claimed == ClaimedStatus::unbounded || claimed == ClaimedStatus::infeasible_or_unbounded)
    judge(evidence, {.time = run.time, .memory = {}}, {}, run);
}

}  // namespace

void carry_over_former_keys(const std::vector<Solver>& solvers, Results& results) {
  std::map<Digest, const Solver*> by_former;
  for (const Solver& solver : solvers) by_former[solver.former_definition] = &solver;
  // A key that is still in use, as by a user's copy of the earlier edition, stays.
  for (const Solver& solver : solvers) by_former.erase(solver.record.definition);
  for (auto* runs : {&results.runs, &results.superseded}) {
    for (StoredRun& run : *runs) {
      const auto found = by_former.find(run.provenance.definition);
      if (found == by_former.end()) continue;
      run.provenance.definition = found->second->record.definition;
      read_ending_again(found->second->definition, results, run);
    }
  }
}

}  // namespace tourney::orchestrator
