#include "results/store/migration.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/text/input_file.hpp"
#include "base/text/words.hpp"
#include "results/record/encoding.hpp"
#include "results/secrets/concealment.hpp"
#include "results/secrets/secrets.hpp"

// Format 1 recorded some facts only in the notes of its runs. This is therefore the one place that
// reads message text, and the texts here must stay as that release wrote them.

namespace tourney::results {
namespace {

/// Masks secrets in logs as they are read, since format 1 stored logs unmasked.
class MaskedDetails : public DetailSource {
 public:
  MaskedDetails(std::shared_ptr<DetailSource> source, Secrets secrets)
      : source_(std::move(source)), secrets_(std::move(secrets)) {}

  RunDetail detail(const DetailLocation& location) override {
    RunDetail masked = source_->detail(location);
    secrets_.mask(masked.log);
    return masked;
  }
  History history(const DetailLocation& location) override { return source_->history(location); }

 private:
  std::shared_ptr<DetailSource> source_;
  Secrets secrets_;
};

/// Returns the definition in an external solver's recipe, or null for any other solver.
Json definition_of(const SolverRecord& solver) {
  return solver.recipe.empty() ? Json() : Json::parse(solver.recipe).value("definition", Json());
}

void conceal_secrets(Results& results) {
  Secrets secrets;
  for (SolverRecord& solver : results.solvers) {
    const Json definition = definition_of(solver);
    if (definition.is_null()) continue;
    secrets.add(definition.at("environment"));
    Json recipe = Json::parse(solver.recipe);
    for (Json& value : recipe["definition"]["environment"])
      value = concealed(value.get<std::string>());
    solver.recipe = recipe.dump();
  }
  for (auto* runs : {&results.runs, &results.superseded}) {
    for (Run& run : *runs) secrets.mask(run.note);
  }
  results.campaign_text = conceal_environments(results.campaign_text);
  results.details = std::make_shared<MaskedDetails>(results.details, std::move(secrets));
}

/// Forgets the versions that may be false, so that they outdate no run. Format 1 asked each program
/// for its version only once, in an empty folder and without `env`, and kept whatever it printed.
/// That may have been an error message, or the version of another script with the same interpreter.
void drop_unreliable_versions(std::vector<SolverRecord>& solvers) {
  static const RE2 complaint(
      "(?i)error|usage|traceback|can't|cannot|no such|not found|unknown|unrecogni|invalid|illegal",
      RE2::Latin1);
  std::map<std::string, Json> first_commands;
  for (SolverRecord& solver : solvers) {
    const Json definition = definition_of(solver);
    if (definition.is_null() || solver.version.empty()) continue;
    const Json& command = definition.at("command");
    const Json& first = first_commands.try_emplace(command.at(0), command).first->second;
    if (first != command || !definition.at("environment").empty() ||
        RE2::PartialMatch(solver.version, complaint)) {
      solver.version.clear();
    }
  }
}

/// Undoes the status `wrong` of a run whose point beat its own dual bound. Format 1 gave that
/// status at once, but today the point is repaired first.
void reopen_self_contradiction(Run& run, Seconds limit) {
  static const RE2 crossing(R"(its bound (\S+) is past its own solution \S+)");
  if (run.status != Status::wrong || !run.verified) return;
  const bool late = run.time > limit;
  if (double dual_bound = missing; RE2::FullMatch(run.note, crossing, &dual_bound)) {
    run.crossed_bound = dual_bound;
    run.bounds = Bounds::of(run.sense, run.objective(), run.objective());
    run.status = late ? Status::timeout : Status::optimal;
    run.note.clear();
  } else if (run.note == "claimed infeasible, but returned a feasible solution" && !late) {
    run.status = Status::infeasible;
    run.note.clear();
  }
}

/// Returns why a run was capped or declined, which format 1 said only in the note.
Cause cause_in_note(const Run& run) {
  if (run.status == Status::capped)
    return run.note.starts_with("to keep within the budget") ? Cause::budget_spent
                                                             : Cause::rival_solved;
  const bool for_memory =
      run.status == Status::unsupported && run.note.find("memory limit") != std::string::npos;
  return for_memory ? Cause::memory : Cause::none;
}

/// Fills in a run's version and violation where they can be inferred. `instance` and `solver` may
/// be null.
void complete_run(Run& run, Instance* instance, const SolverRecord* solver, Seconds limit) {
  if (solver != nullptr && solver->definition == run.provenance.definition &&
      solver->program == run.provenance.program) {
    run.version = solver->version;
  }
  if (instance == nullptr || instance->digest() != run.provenance.instance) return;
  if (instance->problem == "tsp") {
    if (run.verified) run.violation = 0;
    return;
  }
  reopen_self_contradiction(run, limit);
  // The verifier's own failures were noted with its name.
  if (run.note.starts_with("not verified: ") && !run.note.starts_with("not verified: verify ")) {
    instance->inspection.checkable = false;
  }
}

/// Estimates the default memory limit, which was a host's memory ÷ its workers and was not stored.
/// The peak of a run that was stopped at the limit is the better guide, because workers that did no
/// run left no trace and cannot be counted.
void estimate_memory_limits(Results& results) {
  std::map<std::string, std::set<int>> workers;
  for (const Run& run : results.runs) workers[run.host].insert(run.worker);
  for (Run& run : results.runs) {
    const auto host = std::ranges::find(results.hosts, run.host, &Host::name);
    if (run.status == Status::memout && run.note.empty()) {
      run.memory_limit = run.max_rss;
    } else if ((run.status == Status::memout || run.cause == Cause::memory) &&
               host != results.hosts.end()) {
      run.memory_limit = Bytes{host->memory.count / std::ssize(workers[run.host])};
    }
  }
}

/// Records the version of each problem type's features. It is 1 if the digest of the inspecting
/// code is that of the release which wrote format 1, and otherwise 0, for unknown.
void note_feature_versions(Results& results) {
  Hasher released;
  released.text("tsp").integer(1).text("minlp").integer(1);
  for (const std::string& name : results.feature_names) released.text(name);
  for (const Instance& instance : results.instances) {
    results.settings.feature_versions[instance.problem] =
        results.settings.inspector == released.digest() ? 1 : 0;
  }
}

}  // namespace

void migrate_from_format_1(Results& results) {
  if (!results.settings.imported.empty()) return;
  results.settings.default_memory = results.settings.limits.memory == Bytes{};
  note_feature_versions(results);
  drop_unreliable_versions(results.solvers);
  conceal_secrets(results);
  for (Instance& instance : results.instances)
    instance.format = split_file_name(instance.file).extension;
  const auto instances = index_by_name(results.instances);
  const auto solvers = index_by_name(results.solvers);
  for (auto* runs : {&results.runs, &results.superseded}) {
    for (Run& run : *runs) {
      const auto instance = instances.find(run.instance);
      const auto solver = solvers.find(run.solver);
      // The limits of a run that was outdated by them are not known.
      const bool same_limits = run.provenance.limits == results.settings.limits_digest;
      complete_run(run,
                   instance == instances.end() || !same_limits
                       ? nullptr
                       : &results.instances[instance->second],
                   solver == solvers.end() ? nullptr : &results.solvers[solver->second],
                   results.settings.limits.time);
      run.cause = cause_in_note(run);
      if (same_limits) run.memory_limit = results.settings.limits.memory;
    }
  }
  if (results.settings.default_memory) estimate_memory_limits(results);
}

}  // namespace tourney::results
