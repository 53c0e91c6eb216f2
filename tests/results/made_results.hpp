#pragma once

#include <string>
#include <vector>

#include "results/record/results.hpp"
#include "tests/support/namespace.hpp"

namespace tourney::testing {

/// A run on the instance "a" unless it is changed, minimising, that took a second.
inline Run made_run(std::string solver, Status status, double objective, double dual_bound,
                    bool verified = false) {
  Run run;
  run.instance = "a";
  run.solver = std::move(solver);
  run.status = status;
  run.bounds = Bounds::of(Sense::minimise, objective, dual_bound);
  run.verified = verified;
  if (verified) run.violation = 0;
  run.time = Seconds(1);
  return run;
}

/// Results with the instances, solvers and seeds that `runs` name, and a time limit of 10 s.
inline Results made_results(const std::vector<Run>& runs, const Reference& reference = {}) {
  Results results;
  results.settings.limits.time = Seconds(10);
  for (Run run : runs) {
    if (!index_by_name(results.instances).contains(run.instance)) {
      Instance& instance = results.instances.emplace_back();
      instance.name = run.instance;
      instance.reference = reference;
      instance.inspection.sense = run.sense;
    }
    run.provenance.program = Hasher().text(run.solver).digest();
    if (!index_by_name(results.solvers).contains(run.solver)) {
      results.solvers.push_back({run.solver, true, "", "", 0, run.provenance.program});
    }
    if (run.seed > results.settings.seeds.back()) results.settings.seeds.push_back(run.seed);
    results.runs.push_back({run, {}});
  }
  results.arrange();
  return results;
}

}  // namespace tourney::testing
