#include "workers/run/attempt.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text/input_file.hpp"
#include "base/text/words.hpp"
#include "workers/process/child.hpp"
#include "workers/process/programs.hpp"
#include "workers/requests/requests.hpp"
#include "workers/run/invocation.hpp"
#include "workers/run/output_log.hpp"
#include "workers/run/output_parser.hpp"
#include "workers/run/staging.hpp"

// An attempt copies the instance into an empty folder, converts it if the solver needs that, and
// runs the solver there under the supervisor, parsing its output as it comes. Unless the attempt
// was disturbed, tourney-work then verifies the solution file. How the solver ended, what it
// claimed and what the check found are the evidence from which the run is judged.

namespace tourney::workers {
namespace {

namespace fs = std::filesystem;
using supervisor::Report;
using supervisor::Stop;

Ending ending_of(const Report& report, const OutputRules& rules, Seconds limit) {
  if (report.stop == Stop::capped) {
    return report.interrupt_seconds < limit.count() ? Ending::capped : Ending::out_of_time;
  }
  if (report.stop == Stop::time) return Ending::out_of_time;
  if (report.stop == Stop::memory) return Ending::out_of_memory;
  return exited_normally(report, rules.exit_codes) ? Ending::exited : Ending::crashed;
}

/// Replaces the staged instance with one in the solver's format. If that cannot be done, it marks
/// the run unsupported and returns false.
bool convert_instance(const RunTask& task, fs::path& instance, WorkerContext& context, Run& run) {
  const fs::path target = fs::path(instance).replace_extension(task.conversion);
  const ConvertRequest request{{instance, task.source.format, task.source.settings}, target};
  std::string refusal;
  try {
    refusal = context.ask("convert", request).get<std::string>();
  } catch (const WorkOutOfMemory& failure) {
    refusal = failure.what();
    run.cause = Cause::memory;
  } catch (const WorkFailure& failure) {
    refusal = failure.what();
  }
  if (!refusal.empty()) {
    run.status = Status::unsupported;
    run.note = fmt::format("cannot be written as {}: {}", task.conversion, refusal);
    return false;
  }
  if (instance != target) fs::remove(std::exchange(instance, target));
  return true;
}

/// Returns when a file last changed, or `missing` if it is absent or empty. The time is by the
/// clock of the file's own disk and, unlike the time of modification, a program cannot set it.
Seconds last_change(const fs::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0 || status.st_size == 0) return Seconds(missing);
  return std::chrono::seconds(status.st_ctim.tv_sec) +
         std::chrono::nanoseconds(status.st_ctim.tv_nsec);
}

/// The verifier reads the original instance, as the solver may have changed its copy.
VerifyAnswer verify_solution(const RunTask& task, const fs::path& solution,
                             WorkerContext& context) {
  std::error_code ignored;
  if (!fs::is_regular_file(solution, ignored) || fs::is_empty(solution, ignored)) return {};
  VerifyAnswer answer;
  try {
    answer = context
                 .ask("verify", VerifyRequest{task.source, solution, task.tolerances,
                                              !task.conversion.empty()})
                 .get<VerifyAnswer>();
  } catch (const WorkFailure& failure) {
    answer.check = {Check::Outcome::uncheckable, missing, failure.what()};
  }
  require_unchanged(task.source.file, task.content, context);
  return answer;
}

/// The solution file's result code outranks the log, unless the log claims `error` or
/// `unsupported`. A negative code means that the file has none.
void add_result_code(Evidence& evidence, const OutputRules& rules, int code) {
  Claims& claims = evidence.claims;
  const ClaimedStatus coded = claimed_status_of_code(rules, code);
  if (coded != ClaimedStatus::none && !is_final(claims.status)) {
    claims.status = coded;
    claims.status_line = fmt::format("result code {}", code);
  }
  evidence.called_feasible = code >= 0 ? has_code(rules, ClaimedStatus::feasible, code)
                                       : claims.status != ClaimedStatus::infeasible &&
                                             claims.status != ClaimedStatus::error;
}

/// Ends the history with the bounds as judged. We time output as it reaches us, a little late.
History close_history(History history, const Run& run, Seconds limit) {
  for (BoundChange& change : history) change.time = std::min(change.time, run.time);
  record_change(history, {run.time, run.bounds}, limit);
  return history;
}

std::string log_of(const SolverDefinition& solver, const Invocation& invocation,
                   const OutputLog& output) {
  std::string log = fmt::format("$ {}\n", quote_for_shell(invocation.command));
  for (const std::string_view line : split_words(invocation.options, "\n")) {
    log += fmt::format("# {}: {}\n", solver.option_file, line);
  }
  return log + output.text();
}

/// Tells whether something from outside spoilt the attempt. For a kill, it sets `note` to the
/// cause.
Attempt disturbance(const std::optional<Report>& report, const OutputRules& rules,
                    ClaimedStatus claimed, std::string& note) {
  if (!report) {
    note = "its supervisor was killed";
    return Attempt::killed;
  }
  if (claimed == ClaimedStatus::error) return Attempt::done;
  if (killed_from_outside(*report) &&
      !(report->stop == Stop::none && exited_normally(*report, rules.exit_codes))) {
    note = describe_wait_status(report->wait_status);
    return Attempt::killed;
  }
  // A host that runs short of memory stalls by itself.
  return was_paused(*report) && report->stop != Stop::memory ? Attempt::paused : Attempt::done;
}

}  // namespace

Attempt attempt_run(const RunTask& task, WorkerContext& context, FinishedRun& finished) {
  const SolverDefinition& solver = task.solver;
  const Limits& limits = task.limits;
  Run& run = finished.run;
  const fs::path folder = context.scratch.fresh("run");
  fs::path instance = stage_instance(task.source, task.content, folder, context);
  if (!task.conversion.empty() && !convert_instance(task, instance, context, run))
    return Attempt::done;
  Placeholders values = run_placeholders(
      instance, fs::path(instance).replace_extension(task.solution_extension), limits, run.seed);
  values.insert(task.placeholders.begin(), task.placeholders.end());
  const Invocation invocation = invoke(solver, std::move(values));
  if (!solver.option_file.empty()) write_file(folder / solver.option_file, invocation.options);
  const Seconds start = last_change(instance);

  OutputLog log;
  OutputParser parser(solver, run.sense, limits.time);
  const std::optional<Report> supervised = supervise(
      {invocation.command, clean_environment(folder, limits.threads, invocation.environment),
       folder, limits.interrupt_time(), limits.grace_period(), limits.memory,
       [&] { return context.cap; }},
      [&](std::string_view piece, Seconds time) {
        log.append(piece);
        parser.feed(piece, time);
      },
      [&] { return context.keep_alive() && parser.claims().status != ClaimedStatus::error; });
  context.check();
  context.digests.require_unchanged(solver.files);

  const Report report = supervised.value_or(Report{});
  run.time = Seconds(report.wall_seconds);
  run.cpu_time = Seconds(report.cpu_seconds);
  run.max_rss = Bytes{report.peak_bytes};
  finished.detail.log = log_of(solver, invocation, log);
  const bool cut_short = WIFSIGNALED(report.wait_status) || report.stop == Stop::memory;
  if (!cut_short) parser.finish(run.time);
  if (const Attempt spoilt =
          disturbance(supervised, solver.output, parser.claims().status, run.note);
      spoilt != Attempt::done) {
    return spoilt;
  }

  const fs::path solution = folder / invocation.solution;
  const Seconds written = last_change(solution) - start;
  if (!parser.printed_solution().empty()) write_file(solution, parser.printed_solution());
  VerifyAnswer answer = verify_solution(task, solution, context);
  Evidence evidence{.ending = ending_of(report, solver.output, limits.time),
                    .crash = describe_wait_status(report.wait_status),
                    .cut_short = cut_short,
                    .time = run.time,
                    .claims = parser.claims(),
                    .check = answer.check};
  add_result_code(evidence, solver.output, answer.code);
  if (evidence.claims.status == ClaimedStatus::interrupted && report.stop == Stop::none) {
    run.note = "interrupted from outside";
    return Attempt::killed;
  }
  judge_run(task, std::move(evidence), run);
  const bool left_file = parser.printed_solution().empty() && !answer.solution.empty();
  run.solution_time = left_file ? std::max(written, Seconds(0)) : parser.answer_time();
  // All that is known of a capped run is that it had not finished when it was told to stop.
  if (run.status == Status::capped) run.time = Seconds(report.interrupt_seconds);
  if (!run.verified || run.status == Status::failed) require_room(folder);
  finished.detail.solution = std::move(answer.solution);
  finished.detail.history = close_history(parser.history(), run, limits.time);
  return Attempt::done;
}

}  // namespace tourney::workers
