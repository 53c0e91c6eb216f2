#pragma once

#include <deque>
#include <map>
#include <set>

#include "orchestrator/farm/lost_task_log.hpp"
#include "orchestrator/farm/stage.hpp"
#include "orchestrator/farm/status_file.hpp"

namespace tourney::orchestrator {

struct CoordinatorSettings {
  int workers = 1;
  /// A worker that is silent for this long is taken for lost. Infinite for threads.
  Seconds lease{infinity};
  Seconds heartbeat{2};
  /// No task starts after this long.
  Seconds stop_after{infinity};
};

/// Thrown when a stage ends with tasks undone. What was finished is safe.
class Unfinished : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The message loop: it answers workers with what the scheduler decides.
class Coordinator {
 public:
  Coordinator(Hub& hub, const CoordinatorSettings& settings);

  /// Where to report, and what to remember, from now on. Either may be absent; a pulse must outlive
  /// the calls of `work_through`.
  void report_to(StatusFile* status_file, LostTaskLog lost_tasks);

  /// Returns when all tasks are finished. Throws Unfinished if this process is told to stop or
  /// drain first, or if some tasks cannot be done. Each task uses `threads` cores.
  void work_through(Stage& stage, int threads = 1);

  /// Tells every worker to end, and returns whether all were reached.
  bool dismiss();

  /// Those heard from so far.
  [[nodiscard]] std::vector<Host> hosts() const;
  [[nodiscard]] int workers() const { return settings_.workers; }

 private:
  struct Site {
    Host host;
    std::set<int> cores;
    int workers = 0;
  };
  struct Waiting {
    WorkerId worker;
    std::size_t wanted;
    Seconds since;
  };

  /// Time in which the loop was turning, so that a stall of ours expires no lease.
  Seconds attentive_time();
  [[nodiscard]] bool draining() const;
  [[nodiscard]] bool stage_over() const;
  void take(Request request);
  void take_outcome(WorkerId worker, TaskId task, Outcome outcome);
  void settle(WorkerId worker, TaskId task);
  void reply(WorkerId worker, Reply reply);
  void serve_waiting();
  bool serve(const Waiting& waiting);
  void expire_leases();
  void record_given_up();
  void warn_if_crowded(int threads);

  Hub& hub_;
  CoordinatorSettings settings_;
  Scheduler scheduler_;
  Stopwatch clock_;
  Seconds last_turn_{0};
  Seconds attentive_{0};
  /// Idle workers. Their requests are answered when there is work, or at the next heartbeat.
  std::deque<Waiting> waiting_;
  std::map<std::string, Site> sites_;
  int greeted_ = 0;
  int left_ = 0;
  StatusFile* status_file_ = nullptr;
  LostTaskLog lost_tasks_;

  Stage* stage_ = nullptr;
  TaskId first_task_ = 0;
  std::size_t finished_ = 0;
  std::set<std::string> said_;
};

}  // namespace tourney::orchestrator
