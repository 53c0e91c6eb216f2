#include "orchestrator/launch/launch.hpp"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <optional>
#include <thread>
#include <utility>

#include "base/terminal/console.hpp"
#include "base/terminal/signals.hpp"
#include "base/text/input_error.hpp"
#include "orchestrator/campaign/campaign.hpp"
#include "orchestrator/farm/lost_task_log.hpp"
#include "orchestrator/farm/status_file.hpp"
#include "results/store/results_lock.hpp"
#include "workers/process/child.hpp"
#include "workers/process/programs.hpp"
#include "workers/work/problem_types.hpp"

namespace tourney::orchestrator {
namespace {

namespace fs = std::filesystem;

/// How one start of mpirun went.
struct Start {
  /// Of the coordinator, if it got to its end.
  std::optional<int> exit_status;
  bool coordinator_seen = false;
  bool progressed = false;
  std::string ending;
  /// Whether mpirun itself gave up.
  bool refused = false;
};

class Launcher {
 public:
  Launcher(const LaunchOptions& options, fs::path mpirun)
      : options_(options),
        results_(fs::absolute(options.run.results())),
        mpirun_(std::move(mpirun)),
        lock_(companion(results_, "launch")) {
    const ResultsLock nobody_else_runs(results_);
    LostTaskLog::reset(results_);
  }
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;
  ~Launcher() {
    LostTaskLog::reset(results_);
    remove_status_file();
    sweep_scratch();
  }

  int launch() {
    constexpr int max_fruitless = 20;
    constexpr int max_refusals = 3;
    for (int fruitless = 0, refusals = 0;;) {
      const Start start = start_once();
      // A stopping mpirun drops its ranks' last words.
      if (start.exit_status && (start.exit_status == 0 || !stop_requested())) {
        return *start.exit_status;
      }
      if (stop_requested() || drain_requested() || time_left() < Seconds(1e-3)) {
        throw std::runtime_error("stopped; the same command goes on from here");
      }
      if (!start.coordinator_seen) start_patience_ = std::min(2 * start_patience_, Seconds(3600));
      fruitless = start.progressed ? 0 : fruitless + 1;
      refusals = start.refused ? refusals + 1 : 0;
      if (fruitless == max_fruitless || refusals == max_refusals) {
        throw std::runtime_error(
            fmt::format("giving up after {} starts in a row with no progress; in the last, {}",
                        fruitless, start.ending));
      }
      notify(fmt::format("warning: {}; starting again", start.ending));
    }
  }

 private:
  [[nodiscard]] Seconds time_left() const {
    return options_.run.farm.stop_after - clock_.elapsed();
  }

  void remove_status_file() const {
    std::error_code ignored;
    fs::remove(companion(results_, "pulse"), ignored);
  }

  [[nodiscard]] Launch mpirun() const {
    const RunOptions& run = options_.run;
    Launch launch{
        {own_program("tourney"), "--tethered", mpirun_, "-n", std::to_string(options_.ranks)},
        current_environment(),
        {},
        {}};
    std::vector<std::string>& command = launch.command;
    command.insert(command.end(), options_.mpirun_arguments.begin(),
                   options_.mpirun_arguments.end());
    command.insert(command.end(), {own_program("tourney"), "run", fs::absolute(run.campaign), "-o",
                                   results_, "--launched", fmt::format("{}", began_.count()),
                                   "--lease", fmt::format("{}", run.farm.lease.count())});
    for (const std::string& status : run.retry) command.insert(command.end(), {"--retry", status});
    if (std::isfinite(time_left().count())) {
      command.insert(command.end(),
                     {"--stop-after", fmt::format("{}", std::max(time_left().count(), 1e-3))});
    }
    // As variables that come last, these yield to the user's own and to the arguments.
    launch.environment.insert(
        launch.environment.end(),
        {"OMPI_MCA_orte_enable_recovery=1", "OMPI_MCA_hwloc_base_binding_policy=none",
         "OMPI_MCA_rmaps_base_oversubscribe=1", "OMPI_ALLOW_RUN_AS_ROOT=1",
         "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1"});
    return launch;
  }

  static void nap() { std::this_thread::sleep_for(std::chrono::milliseconds(20)); }

  static bool ends_within(Child& child, Seconds patience) {
    for (const Stopwatch clock; !child.try_wait() && clock.elapsed() < patience;) nap();
    return child.try_wait().has_value();
  }

  /// Returns when mpirun has ended or should be ended. With a rank lost it may never end by itself.
  void watch(Child& child, Start& start) const {
    const Seconds lease = options_.run.farm.lease;
    std::uint64_t beat = 0;
    bool drain_passed = false;
    // Counted in turns, so that time in which the whole job was suspended does not count.
    for (Seconds silence{0}; !ends_within(child, Seconds(0.1)) && !stop_requested();
         silence += Seconds(0.1)) {
      const auto status_file = read_status_file(results_);
      if (status_file && status_file->exit_status >= 0) {
        ends_within(child, Seconds(3));
        return;
      }
      if (status_file && status_file->beat != std::exchange(beat, status_file->beat)) {
        silence = Seconds(0);
        start.coordinator_seen = true;
        start.progressed = start.progressed || (status_file->progress.done > 0 &&
                                                status_file->progress.stage == "runs");
      }
      // Until the ranks are up, the signal would kill them.
      if (drain_requested() && start.coordinator_seen && !std::exchange(drain_passed, true)) {
        child.signal(SIGUSR1);
      }
      const bool dead =
          start.coordinator_seen && silence > Seconds(2) && !ResultsLock::is_held(results_);
      if (dead || silence > (start.coordinator_seen ? 4 * lease : start_patience_)) {
        start.ending = dead                     ? "the coordinator died"
                       : start.coordinator_seen ? "the coordinator fell silent"
                                                : "the ranks did not come up";
        return;
      }
    }
  }

  [[nodiscard]] Start start_once() const {
    remove_status_file();
    Start start;
    Child child(mpirun());
    watch(child, start);
    const bool broken = !start.ending.empty();
    if (const auto status = child.try_wait(); status && !broken) {
      start.ending = "mpirun ended early: " + describe_wait_status(*status);
      start.refused = !start.coordinator_seen && WIFEXITED(*status) && WEXITSTATUS(*status) != 0;
    }
    child.signal(SIGTERM);
    if (!ends_within(child, Seconds(stop_requested() ? 1.6 : 3))) child.signal(SIGKILL);
    child.wait();
    kill_orphans();
    if (const auto status_file = read_status_file(results_);
        status_file && status_file->exit_status >= 0 && !broken) {
      start.exit_status = status_file->exit_status;
    }
    return start;
  }

  const LaunchOptions& options_;
  fs::path results_;
  fs::path mpirun_;
  ResultsLock lock_;
  /// A rank that dies while MPI starts leaves the others waiting. It grows, in case starting is
  /// slow.
  Seconds start_patience_ =
      std::max(options_.run.farm.lease, Seconds(5)) + options_.ranks * Seconds(0.02);
  Stopwatch clock_;
  Seconds began_ = std::chrono::system_clock::now().time_since_epoch();
};

}  // namespace

int launch_campaign(const LaunchOptions& options) {
  catch_signals();
  read_campaign(options.run.campaign, builtin_catalogue());
  const auto mpirun = find_program("mpirun");
  if (!mpirun) {
    throw InputError(
        "mpirun was not found; install Open MPI (Debian: openmpi-bin), or use `tourney run`");
  }
  fs::create_directories(fs::absolute(options.run.results()).parent_path());
  return Launcher(options, *mpirun).launch();
}

int run_tethered(char** command) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::execv(command[0], command);
  throw_errno(fmt::format("cannot start {}", command[0]));
}

}  // namespace tourney::orchestrator
