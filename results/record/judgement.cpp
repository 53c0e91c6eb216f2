#include "results/record/judgement.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace tourney::results {
namespace {

/// The run's bounds once its claims have been held against its own point.
struct Weighed {
  double objective = missing;
  double proof = missing;
  /// What refutes the run; empty if nothing does.
  std::string fault;
  std::string remark;
  double crossed_proof = missing;
};

Weighed weigh_point(const Evidence& evidence, const Tolerances& tolerances) {
  const Claims& claims = evidence.claims;
  const Check& check = evidence.check;
  Weighed weighed{claims.objective, evidence.proves ? claims.proof : missing, "", ""};
  switch (check.outcome) {
    case Check::Outcome::absent: break;
    case Check::Outcome::violated:
      if (evidence.cut_short) {
        weighed.remark = "unfinished solution dropped: " + check.reason;
      } else if (evidence.called_feasible) {
        weighed.fault = "infeasible solution: " + check.reason;
      } else {
        weighed.objective = missing;
        weighed.remark = "last iterate dropped: " + check.reason;
      }
      break;
    case Check::Outcome::uncheckable:
      weighed.remark = "not verified: " + check.reason;
      if (!evidence.called_feasible) {
        weighed.objective = missing;
      } else if (std::isfinite(check.objective)) {
        weighed.objective = check.objective;
      }
      break;
    case Check::Outcome::verified:
      weighed.objective = check.objective;
      // A killed solver may have printed an incumbent that it never got to write.
      if (!evidence.cut_short && evidence.called_feasible &&
          tolerances.passes(evidence.sense, claims.objective, check.objective)) {
        weighed.fault =
            fmt::format("misreported solution: claimed {:.10g}, but it measures {:.10g}",
                        claims.objective, check.objective);
      }
      break;
  }
  return weighed;
}

void weigh_proof(const Evidence& evidence, const Tolerances& tolerances, Weighed& weighed) {
  const bool verified = evidence.check.outcome == Check::Outcome::verified;
  // A point that leans on the tolerance refutes nothing until the audit has had it repaired.
  const bool inexact = verified && evidence.check.violation != 0;
  if (evidence.proves && evidence.claims.word == Word::infeasible && verified && !inexact) {
    weighed.fault = "claimed infeasible, but returned a feasible solution";
  }
  const bool crossed = tolerances.passes(evidence.sense, weighed.objective, weighed.proof);
  if (crossed && inexact) {
    weighed.crossed_proof = std::exchange(weighed.proof, weighed.objective);
  } else if (crossed) {
    if (weighed.fault.empty()) {
      weighed.fault = fmt::format("its bound {:.10g} is past its own solution {:.10g}",
                                  weighed.proof, weighed.objective);
    }
    weighed.proof = missing;
  } else if (sign_of(evidence.sense) * (weighed.proof - weighed.objective) > 0) {
    weighed.proof = weighed.objective;
  }
}

bool barely_shifted(double from, double to, const Tolerances& tolerances) {
  return std::abs(from - to) <= tolerances.feasibility * std::max(1.0, std::abs(to));
}

/// Recomputing an objective shifts it a little, which must not undo a closed gap.
bool gap_closed(const Evidence& evidence, const Weighed& weighed, const Limits& limits,
                const Tolerances& tolerances) {
  const double claimed = evidence.claims.objective;
  return limits.closed(Bounds::of(evidence.sense, weighed.objective, weighed.proof)) ||
         (barely_shifted(claimed, weighed.objective, tolerances) &&
          limits.closed(Bounds::of(evidence.sense, claimed, weighed.proof)));
}

struct Ruling {
  Status status;
  std::string note;
};

Ruling rule(const Evidence& evidence, const Weighed& weighed, bool closed, Seconds limit) {
  const Word word = evidence.claims.word;
  const std::string& wording = evidence.claims.wording;
  if (!weighed.fault.empty()) return {Status::wrong, weighed.fault};
  if (word == Word::unsupported) return {Status::unsupported, wording};
  if (word == Word::error) return {Status::failed, wording};
  if (evidence.ending == Ending::out_of_memory) return {Status::memout, weighed.remark};
  if (evidence.ending == Ending::capped) return {Status::capped, weighed.remark};
  if (evidence.ending == Ending::out_of_time || evidence.time > limit) {
    return {Status::timeout, weighed.remark};
  }
  if (word == Word::memout) return {Status::memout, wording};
  if (evidence.ending == Ending::crashed) return {Status::failed, evidence.crash};
  if (word == Word::infeasible || word == Word::unbounded) {
    const Status claimed = word == Word::infeasible ? Status::infeasible : Status::unbounded;
    if (evidence.proves) return {claimed, ""};
    return {std::isfinite(weighed.objective) ? Status::feasible : Status::failed,
            fmt::format("said {}, which a local solver cannot prove", name_of(claimed))};
  }
  if (word == Word::infeasible_or_unbounded) {
    return {std::isfinite(weighed.objective) ? Status::feasible : Status::failed,
            "said infeasible or unbounded, without telling which"};
  }
  if (closed) return {Status::optimal, weighed.remark};
  if (word == Word::timeout) return {Status::timeout, weighed.remark};
  if (std::isfinite(weighed.objective)) return {Status::feasible, weighed.remark};
  return {Status::failed,
          weighed.remark.empty() ? std::string(ended_with_nothing) : weighed.remark};
}

}  // namespace

void judge(const Evidence& evidence, const Limits& limits, const Tolerances& tolerances, Run& run) {
  Weighed weighed = weigh_point(evidence, tolerances);
  const bool verified = evidence.check.outcome == Check::Outcome::verified;
  if (evidence.claims.word == Word::infeasible && !verified) weighed.objective = missing;
  weigh_proof(evidence, tolerances, weighed);
  Ruling ruling =
      rule(evidence, weighed, gap_closed(evidence, weighed, limits, tolerances), limits.time);

  run.status = ruling.status;
  run.note = std::move(ruling.note);
  run.sense = evidence.sense;
  run.verified = verified;
  run.violation = evidence.check.violation;
  run.crossed_proof = weighed.crossed_proof;
  run.time = evidence.time;
  // The value of a point that failed its check bounds nothing.
  const bool refuted =
      run.status == Status::wrong && evidence.check.outcome == Check::Outcome::violated;
  const bool boundless = run.status == Status::infeasible || run.status == Status::unbounded;
  run.bounds = Bounds::of(evidence.sense, refuted ? missing : weighed.objective,
                          boundless ? missing : weighed.proof);
}

void apply_repair(const Check& repaired, const Limits& limits, const Tolerances& tolerances,
                  Run& run) {
  if (repaired.outcome != Check::Outcome::verified) {
    run.repair = Repair::failed;
    return run.add_note("its point could not be repaired: " + repaired.reason);
  }
  run.repair = Repair::repaired;
  run.returned_objective = run.objective();
  const double value = repaired.objective;
  double proof = std::isnan(run.crossed_proof) ? run.proof() : run.crossed_proof;
  if (sign_of(run.sense) * (proof - value) > 0) run.crossed_proof = std::exchange(proof, value);
  run.bounds = Bounds::of(run.sense, value, proof);
  if (barely_shifted(run.returned_objective, value, tolerances)) return;
  if (run.status == Status::optimal && !limits.closed(run.bounds)) run.status = Status::feasible;
  run.add_note(fmt::format("repair moved its objective from {:.10g}", run.returned_objective));
}

}  // namespace tourney::results
