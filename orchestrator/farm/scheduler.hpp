#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <utility>
#include <vector>

#include "base/values/units.hpp"
#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

/// Worker 0 shares its process with the coordinator.
using WorkerId = int;
/// Never reused, so a late answer from an earlier stage is known for one.
using TaskId = std::uint64_t;

/// Decides who does which task. It has no clock, threads or messages of its own.
class Scheduler {
 public:
  /// A task that has been lost with this many workers, or troubled this often, is given up.
  static constexpr int max_tries = 3;
  /// A worker gets no more tasks after this many troubles in a row: its host is at fault.
  static constexpr int max_task_errors = 10;

  struct GivenUp {
    TaskId task;
    /// Whether it took its workers with it; otherwise it could not be started.
    bool lethal;
  };

  Scheduler(int workers, Seconds lease);

  /// From a place in the queue to the task there, counted from the stage's first. It is asked as
  /// late as can be, so it may go by the results so far.
  using Order = std::function<std::size_t(std::size_t)>;

  /// Starts a stage, dropping what is left of the last. `losses` has, for each task, how many
  /// workers it has been lost with before. Returns the first task's id.
  TaskId open(const std::vector<std::uint8_t>& losses, Order order = std::identity());

  /// Renews the worker's lease. One that was taken for lost is welcome again.
  void renew_lease(WorkerId worker, Seconds now);
  /// Up to `wanted` tasks, fewer near the end so that all workers finish together.
  std::vector<TaskId> assign(WorkerId worker, std::size_t wanted);
  /// True for the first result of a task of this stage, from whichever worker.
  bool finish(WorkerId worker, TaskId task);
  /// The worker has not done the task, through no fault of either.
  void hand_back(WorkerId worker, TaskId task);
  /// The worker could not do the task.
  void task_error(WorkerId worker, TaskId task);
  /// The worker is gone for good, in good order.
  void release(WorkerId worker);

  struct Loss {
    WorkerId worker;
    std::vector<TaskId> tasks;
  };
  /// Takes back the tasks of each worker whose lease has run out. Worker 0 has no lease.
  std::vector<Loss> expire(Seconds now);

  std::vector<GivenUp> take_given_up() { return std::exchange(given_up_, {}); }

  [[nodiscard]] const std::vector<TaskId>& held_by(WorkerId worker) const {
    return workers_[worker].tasks;
  }
  [[nodiscard]] bool has_waiting_tasks() const { return open_ > held_; }
  [[nodiscard]] std::size_t open_tasks() const { return open_; }
  [[nodiscard]] std::size_t held_tasks() const { return held_; }
  [[nodiscard]] int present_workers() const { return present_; }
  [[nodiscard]] int able_workers() const { return able_; }

 private:
  static constexpr WorkerId nobody = -1;
  struct TaskState {
    WorkerId holder = nobody;
    bool closed = false;
    bool lost_before = false;
    std::uint8_t losses = 0;
    std::uint8_t task_errors = 0;
  };
  struct WorkerState {
    Seconds last_heard{0};
    bool present = true;
    int task_errors = 0;
    std::vector<TaskId> tasks;

    [[nodiscard]] bool able() const { return present && task_errors < max_task_errors; }
  };

  /// Null for a task that is closed or of another stage.
  TaskState* open_task(TaskId task);
  /// False if `worker` does not hold it.
  bool take_from(WorkerId worker, TaskId task);
  void queue_again(TaskId task);
  void set_state(WorkerId worker, bool present, int task_errors);
  void take_next(std::deque<TaskId>& queue, WorkerId worker, std::size_t count,
                 std::vector<TaskId>& taken);

  Seconds lease_;
  std::vector<WorkerState> workers_;
  int present_;
  int able_;
  TaskId first_ = 0;
  std::vector<TaskState> tasks_;
  Order order_;
  /// The places before this have been put in the queue.
  std::size_t next_position_ = 0;
  std::deque<TaskId> queue_;
  /// Tasks that have been lost or troubled. They go last and alone, so the rest gets done and the
  /// blame is clear.
  std::deque<TaskId> retries_;
  std::size_t open_ = 0;
  std::size_t held_ = 0;
  std::vector<GivenUp> given_up_;
};

}  // namespace tourney::orchestrator
