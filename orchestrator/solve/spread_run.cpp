#include "orchestrator/solve/spread_run.hpp"

#include <sys/resource.h>

#include "base/text/input_file.hpp"
#include "orchestrator/farm/mpi_transport.hpp"
#include "workers/process/this_host.hpp"
#include "workers/work/builtin_run.hpp"
#include "workers/work/problem_types.hpp"

namespace tourney::orchestrator {
namespace {

class SpreadContext : public SolveContext {
 public:
  SpreadContext(const RunTask& task, const Limits& limits, const MpiSession& mpi)
      : SolveContext(limits, task.run.seed, task.solver.options, stop_at(limits.time)), mpi_(mpi) {}

  [[nodiscard]] Share share() const override {
    return {static_cast<std::size_t>(mpi_.rank()), static_cast<std::size_t>(mpi_.size()),
            [this](std::vector<std::int64_t>& words) { mpi_.take_min(words); }};
  }
  void report_incumbent(double objective) override { claims.objective = objective; }
  void report_bound(double bound) override { claims.dual_bound = bound; }

  Claims claims;

 private:
  const MpiSession& mpi_;
};

Seconds own_cpu_time() {
  timespec time{};
  ::clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

std::optional<FinishedRun> perform_spread_run(const RunTask& task, const std::string& builtin) {
  const MpiSession mpi;
  Limits limits = task.limits;
  // All ranks must take the same path, which may depend on the memory.
  if (limits.memory == Bytes{}) limits.memory = mpi.min_memory_share();
  const Stopwatch clock;
  const Seconds cpu_before = own_cpu_time();
  SpreadContext context(task, limits, mpi);
  const ProblemType& problem_type = problem_type_reading(task.source.format);
  const auto problem =
      problem_type.read(task.source.file, task.source.format, task.source.settings);
  FinishedRun finished{task.run, {}};
  std::vector<double>& solution = finished.detail.solution;
  try {
    solution = find_builtin(problem_type, builtin).solve(*problem, context);
  } catch (const Unsupported& refusal) {
    context.claims = {ClaimedStatus::unsupported, refusal.what()};
  }
  Evidence evidence;
  evidence.time = clock.elapsed();
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  finished.run.cpu_time = Seconds(mpi.sum((own_cpu_time() - cpu_before).count()));
  finished.run.max_rss =
      Bytes{static_cast<std::int64_t>(mpi.sum(1024.0 * static_cast<double>(usage.ru_maxrss)))};
  if (mpi.rank() != 0) return std::nullopt;

  evidence.sense = task.run.sense;
  evidence.proves = task.solver.proves;
  evidence.claims = context.claims;
  if (context.stop()) evidence.ending = Ending::out_of_time;
  if (!solution.empty()) evidence.check = problem->verify(solution, task.tolerances);
  judge(evidence, limits, task.tolerances, finished.run);
  finished.run.host = host_name();
  finished.run.memory_limit = limits.memory;
  return finished;
}

}  // namespace tourney::orchestrator
