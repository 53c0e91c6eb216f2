#include "results/analysis/instance_audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/values/units.hpp"

namespace tourney::results {
namespace {

/// A run and its verdict so far.
struct AuditedRun {
  const StoredRun& run;
  bool imported;
  Verdict verdict;

  [[nodiscard]] bool stands() const { return verdict.status != Status::wrong; }
  [[nodiscard]] bool claims_no_optimum() const {
    return run.status == Status::infeasible || run.status == Status::unbounded;
  }

  /// The bound that it asserts, and the value it says can be reached.
  [[nodiscard]] double dual_bound() const {
    if (run.status == Status::infeasible) return sign_of(run.sense) * infinity;
    return std::isnan(run.crossed_bound) ? run.dual_bound() : run.crossed_bound;
  }
  [[nodiscard]] double value() const {
    return run.status == Status::unbounded ? -sign_of(run.sense) * infinity : run.objective();
  }
  /// Whether `value` is only what the solver said.
  [[nodiscard]] bool value_is_unchecked() const {
    return !run.verified || run.status == Status::unbounded;
  }

  [[nodiscard]] std::string dual_bound_in_words() const {
    return run.status == Status::infeasible ? "infeasible"
                                            : fmt::format("the bound {:.10g}", dual_bound());
  }
  [[nodiscard]] std::string value_in_words() const {
    return run.status == Status::unbounded ? "unbounded"
                                           : fmt::format("the value {:.10g}", value());
  }

  void remark(const std::string& text) {
    const std::string& before = verdict.note(run);
    verdict.reason = before + (before.empty() ? "" : "; ") + text;
  }
  void withhold_credit(const std::string& why) {
    if (claims_no_optimum() || !stands()) return;
    verdict.credited = false;
    if (verdict.status == Status::optimal) verdict.status = Status::feasible;
    remark(why);
  }
};

/// With what follows from the run alone: whether its value counts, and whether it came in time.
AuditedRun audit_alone(const AuditInput& input) {
  const StoredRun& run = *input.run;
  const Settings& settings = input.results->settings;
  AuditedRun entry{run, !settings.imported.empty(), {.status = run.status}};
  Verdict& verdict = entry.verdict;
  const bool has_value = std::isfinite(run.objective());
  if (!run.verified && input.results->takes_word(run)) {
    verdict.taken_at_word = has_value || entry.imported;
  } else if (!run.verified && has_value) {
    entry.withhold_credit(
        "its value earns nothing, as it left no solution that could be checked; give the solver "
        "`verify: false` to take it at its word");
  }
  if (entry.imported || !has_value || !verdict.credited || !entry.stands()) return entry;
  const Seconds told = run.status == Status::capped ? run.time : settings.limits.interrupt_time();
  const Seconds handed = std::isnan(run.solution_time.count()) ? run.time : run.solution_time;
  verdict.overdue = (run.status == Status::capped || run.time > settings.limits.time) &&
                    handed > told + settings.limits.handover_period();
  if (verdict.overdue) {
    entry.remark(fmt::format("it answered after {}, too late to count", format_duration(handed)));
  }
  return entry;
}

class InstanceAudit {
 public:
  InstanceAudit(const Instance& instance, const Tolerances& tolerances,
                std::span<const AuditInput> inputs)
      : instance_(instance), tolerances_(tolerances), reference_(full_reference(instance)) {
    entries_.reserve(inputs.size());
    for (const AuditInput& input : inputs) entries_.push_back(audit_alone(input));
  }

  InstanceAuditResult hold() && {
    check_exact_points();
    for (AuditedRun& entry : entries_) check_claims(entry);
    find_disputes();
    strictest_ = strictest_of([](const AuditedRun&) { return true; });
    for (AuditedRun& entry : entries_) check_tolerance(entry);
    for (AuditedRun& entry : entries_) confirm(entry);
    for (AuditedRun& entry : entries_) outcome_.verdicts.push_back(std::move(entry.verdict));
    return std::move(outcome_);
  }

 private:
  [[nodiscard]] Sense sense() const { return instance_.inspection.sense; }
  [[nodiscard]] double sign() const { return sign_of(sense()); }
  [[nodiscard]] bool passes(double value, double limit) const {
    return tolerances_.passes(sense(), value, limit);
  }
  [[nodiscard]] bool better(double value, double than) const {
    return std::isfinite(value) && (!std::isfinite(than) || sign() * (than - value) > 0);
  }
  void offer_best(double value) {
    if (better(value, outcome_.instance.best)) outcome_.instance.best = value;
  }
  void report(const Run& run, std::string verdict, std::string reason) {
    outcome_.findings.push_back(
        {run.instance, run.solver, run.seed, std::move(verdict), std::move(reason)});
  }

  /// The standing run with the strongest bound among those that `counts`; null if there is none.
  template <class Condition>
  [[nodiscard]] const AuditedRun* strictest_of(const Condition& counts) const {
    const AuditedRun* found = nullptr;
    for (const AuditedRun& entry : entries_) {
      if (!entry.stands() || !counts(entry)) continue;
      if (found == nullptr || sign() * entry.dual_bound() > sign() * found->dual_bound())
        found = &entry;
    }
    return found;
  }

  /// Exact points outrank the reference: one that contradicts it sets its proof aside.
  void check_exact_points() {
    const Reference published = reference_;
    offer_best(published.objective);
    for (const AuditedRun& entry : entries_) {
      const Run& run = entry.run;
      if (!run.has_exact_point()) continue;
      const double value = run.objective();
      offer_best(value);
      if (point_ == nullptr || better(value, point_->objective())) point_ = &run;
      if (published.infeasible || passes(value, published.dual_bound)) {
        report(
            run, "reference-refuted",
            published.infeasible
                ? fmt::format("verified solution {:.10g}, but the reference says infeasible", value)
                : fmt::format(
                      "verified solution {:.10g} is better than the proven reference {:.10g}",
                      value, published.dual_bound));
        reference_.infeasible = false;
        reference_.dual_bound = missing;
        outcome_.instance.contradicted = true;
      } else if (passes(value, published.objective)) {
        report(run, "record",
               fmt::format("verified solution {:.10g} beats the best known {:.10g}", value,
                           published.objective));
      }
    }
  }

  /// The solution that shows `dual_bound` to be false, in words; an infinite one claims
  /// infeasibility.
  [[nodiscard]] std::string counterexample(double dual_bound) const {
    if (point_ != nullptr && passes(point_->objective(), dual_bound)) {
      return fmt::format("{} returned a verified solution of {:.10g}", point_->solver,
                         point_->objective());
    }
    if (passes(reference_.objective, dual_bound)) {
      return fmt::format("the reference has a solution of {:.10g}", reference_.objective);
    }
    return sign() * dual_bound == infinity && instance_.inspection.surely_feasible
               ? "every such instance has a solution"
               : "";
  }

  /// The published or certified proof that `value` contradicts, as the end of a sentence; or "".
  [[nodiscard]] std::string known_obstacle(double value) const {
    if (reference_.infeasible && passes(value, sign() * infinity))
      return "but the reference says infeasible";
    if (passes(value, reference_.dual_bound)) {
      return fmt::format("which is past the proven reference {:.10g}", reference_.dual_bound);
    }
    if (const double bound = instance_.inspection.certified_bound; passes(value, bound)) {
      return fmt::format("which is past the certified bound {:.10g}", bound);
    }
    return "";
  }

  [[nodiscard]] std::string refutation(const AuditedRun& entry) const {
    if (const std::string example = counterexample(entry.dual_bound()); !example.empty()) {
      return fmt::format("claimed {}, but {}", entry.dual_bound_in_words(), example);
    }
    if (!entry.value_is_unchecked() && !entry.run.has_exact_point()) return "";
    if (const std::string obstacle = known_obstacle(entry.value()); !obstacle.empty()) {
      return fmt::format("claimed {}, {}", entry.value_in_words(), obstacle);
    }
    if (entry.run.status == Status::unbounded && instance_.inspection.surely_feasible) {
      return "claimed unbounded, but every such instance has an optimum";
    }
    return "";
  }

  void check_claims(AuditedRun& entry) {
    if (entry.stands()) {
      std::string reason = refutation(entry);
      if (reason.empty()) return;
      entry.verdict.status = Status::wrong;
      entry.verdict.reason = std::move(reason);
    }
    report(entry.run, "wrong", entry.verdict.note(entry.run));
    outcome_.instance.contradicted = true;
  }

  /// Among the words that are taken. A run that earns nothing disputes nothing.
  void find_disputes() {
    const auto speaks = [](const AuditedRun& entry) {
      return entry.stands() && entry.verdict.credited;
    };
    const AuditedRun* const strictest = strictest_of(speaks);
    const AuditedRun* boldest = nullptr;
    for (const AuditedRun& entry : entries_) {
      if (!speaks(entry) || !entry.value_is_unchecked()) continue;
      if (boldest == nullptr || sign() * entry.value() < sign() * boldest->value())
        boldest = &entry;
    }
    if (boldest == nullptr || strictest == nullptr) return;
    const bool has_points =
        std::ranges::any_of(entries_, [](const AuditedRun& each) { return each.run.verified; });
    for (const AuditedRun& entry : entries_) {
      if (!speaks(entry)) continue;
      if (passes(boldest->value(), entry.dual_bound())) {
        dispute(entry.run, entry.dual_bound_in_words(), boldest->run, boldest->value_in_words());
      } else if (entry.value_is_unchecked() && passes(entry.value(), strictest->dual_bound())) {
        dispute(entry.run, entry.value_in_words(), strictest->run,
                strictest->dual_bound_in_words());
      }
      // Where there are no points, a word has to stand in for one.
      if (!has_points && entry.verdict.taken_at_word) offer_best(entry.run.objective());
    }
  }

  void dispute(const Run& run, const std::string& claim, const Run& rival,
               const std::string& reply) {
    report(
        run, "disputed",
        fmt::format("claimed {}, but {} claimed {}; no verified solution or reference settles it",
                    claim, rival.solver, reply));
    outcome_.instance.disputed = true;
    outcome_.instance.contradicted = true;
  }

  /// What a point of that value would overturn, as the end of a sentence; or "".
  [[nodiscard]] std::string conflict(double value) const {
    if (point_ != nullptr && !better(value, point_->objective())) return "";
    if (std::string obstacle = known_obstacle(value); !obstacle.empty()) return obstacle;
    if (strictest_ != nullptr && passes(value, strictest_->dual_bound())) {
      return fmt::format("but {} claimed {}", strictest_->run.solver,
                         strictest_->dual_bound_in_words());
    }
    return passes(value, reference_.objective)
               ? fmt::format("which beats the best known {:.10g}", reference_.objective)
               : "";
  }

  /// Near zero, a point can pass a proof by too little to contradict it and yet by enough to put
  /// the true optimum off target. It then counts as that proof.
  [[nodiscard]] double short_of_dual_bounds(double value) const {
    const double noticeable = tolerances_.contradiction * (std::abs(value) + gap_epsilon);
    for (const double dual_bound :
         {reference_.dual_bound, strictest_ == nullptr ? missing : strictest_->dual_bound()}) {
      if (std::isfinite(dual_bound) && sign() * (dual_bound - value) > noticeable)
        value = dual_bound;
    }
    return value;
  }

  /// A point that leans on the tolerance counts only as far as it contradicts nothing.
  void check_tolerance(AuditedRun& entry) {
    const Run& run = entry.run;
    if (!run.verified) return;
    const bool repaired = run.repair == Repair::repaired;
    if (run.has_exact_point() && !repaired) return;
    const double returned = repaired ? run.returned_objective : run.objective();
    const std::string overturned = conflict(returned);
    if (overturned.empty()) {
      if (!repaired) offer_best(short_of_dual_bounds(returned));
      return;
    }
    const std::string claim = fmt::format("returned {:.10g}, {}", returned, overturned);
    if (repaired) {
      // A record that survives its repair has been reported as one.
      if (passes(run.objective(), reference_.objective)) return;
      return report(
          run, "tolerance",
          fmt::format(
              "{}; that point was feasible only by the tolerance, and repaired it has {:.10g}",
              claim, run.objective()));
    }
    entry.verdict.awaits_repair = run.repair == Repair::untried;
    report(run, "tolerance",
           fmt::format("{}; the conflict is unresolved, as its point {}", claim,
                       entry.verdict.awaits_repair
                           ? "has not been repaired; `tourney run` or `tourney learn` does that if "
                             "the instance is in its place"
                           : "could not be repaired"));
    entry.withhold_credit("its point earns nothing while its conflict is unresolved");
    outcome_.instance.contradicted = true;
  }

  void confirm(AuditedRun& entry) {
    if (entry.verdict.status != Status::infeasible || outcome_.instance.disputed) return;
    const Run& run = entry.run;
    const auto agrees = [&](const AuditedRun& other) {
      const bool same_program =
          other.run.solver == run.solver ||
          (!entry.imported && other.run.provenance.program == run.provenance.program);
      return other.verdict.status == Status::infeasible && !same_program;
    };
    if (reference_.infeasible || std::ranges::any_of(entries_, agrees)) return;
    entry.verdict.unconfirmed = true;
    report(run, "unconfirmed", "claimed infeasible; no reference or other program confirms it");
  }

  const Instance& instance_;
  const Tolerances& tolerances_;
  Reference reference_;
  std::vector<AuditedRun> entries_;
  /// The run with the best exact point, and the standing run with the strongest bound.
  const Run* point_ = nullptr;
  const AuditedRun* strictest_ = nullptr;
  InstanceAuditResult outcome_;
};

}  // namespace

InstanceAuditResult audit_instance(const Instance& instance, const Tolerances& tolerances,
                                   std::span<const AuditInput> inputs) {
  return InstanceAudit(instance, tolerances, inputs).hold();
}

Reference full_reference(const Instance& instance) {
  Reference reference = instance.reference;
  reference.objective += instance.inspection.reference_offset;
  reference.dual_bound += instance.inspection.reference_offset;
  return reference;
}

}  // namespace tourney::results
