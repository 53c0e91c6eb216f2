#include "orchestrator/farm/scheduler.hpp"

#include <algorithm>

// Workers pull their tasks from one queue. A batch is at most half of a worker's even share of what
// is left, so batches shrink towards the end, much as in factoring (Hummel, Schonberg and Flynn,
// 1992). A task that is lost with its worker, or fails, waits in a second queue until the first is
// empty.

namespace tourney::orchestrator {

Scheduler::Scheduler(int workers, Seconds lease)
    : lease_(lease), workers_(workers), present_(workers), able_(workers) {}

TaskId Scheduler::open(const std::vector<std::uint8_t>& losses, Order order) {
  order_ = std::move(order);
  next_position_ = 0;
  first_ += tasks_.size();
  tasks_.assign(losses.size(), {});
  queue_.clear();
  retries_.clear();
  open_ = losses.size();
  held_ = 0;
  for (WorkerId worker = 0; worker < std::ssize(workers_); ++worker) {
    workers_[worker].tasks.clear();
    set_state(worker, workers_[worker].present, 0);
  }
  for (std::size_t index = 0; index < losses.size(); ++index) {
    tasks_[index].losses = losses[index];
    tasks_[index].lost_before = losses[index] > 0;
    if (losses[index] > 0) queue_again(first_ + index);
  }
  return first_;
}

Scheduler::TaskState* Scheduler::open_task(TaskId task) {
  if (task < first_ || task - first_ >= tasks_.size() || tasks_[task - first_].closed) {
    return nullptr;
  }
  return &tasks_[task - first_];
}

void Scheduler::set_state(WorkerId worker, bool present, int task_errors) {
  WorkerState& state = workers_[worker];
  present_ -= state.present ? 1 : 0;
  able_ -= state.able() ? 1 : 0;
  state.present = present;
  state.task_errors = task_errors;
  present_ += state.present ? 1 : 0;
  able_ += state.able() ? 1 : 0;
}

void Scheduler::renew_lease(WorkerId worker, Seconds now) {
  workers_[worker].last_heard = now;
  set_state(worker, true, workers_[worker].task_errors);
}

void Scheduler::take_next(std::deque<TaskId>& queue, WorkerId worker, std::size_t count,
                          std::vector<TaskId>& taken) {
  for (; taken.size() < count && !queue.empty(); queue.pop_front()) {
    TaskState* const state = open_task(queue.front());
    if (state == nullptr) continue;
    state->holder = worker;
    ++held_;
    workers_[worker].tasks.push_back(queue.front());
    taken.push_back(queue.front());
  }
}

std::vector<TaskId> Scheduler::assign(WorkerId worker, std::size_t wanted) {
  std::vector<TaskId> taken;
  if (wanted == 0 || !workers_[worker].able()) return taken;
  const std::size_t waiting = queue_.size() + tasks_.size() - next_position_;
  const std::size_t count = std::clamp<std::size_t>(waiting / able_ / 2, 1, wanted);
  take_next(queue_, worker, count, taken);
  while (taken.size() < count && next_position_ < tasks_.size()) {
    const std::size_t index = order_(next_position_++);
    if (!tasks_[index].lost_before) queue_.push_back(first_ + index);
    take_next(queue_, worker, count, taken);
  }
  // A retried task that kills worker 0 would kill the coordinator too.
  if (worker != 0 || able_ == 1) take_next(retries_, worker, 1, taken);
  return taken;
}

bool Scheduler::take_from(WorkerId worker, TaskId task) {
  TaskState* const state = open_task(task);
  if (state == nullptr || state->holder != worker || worker == nobody) return false;
  std::erase(workers_[worker].tasks, task);
  state->holder = nobody;
  --held_;
  return true;
}

bool Scheduler::finish(WorkerId worker, TaskId task) {
  TaskState* const state = open_task(task);
  if (state == nullptr) return false;
  take_from(state->holder, task);
  state->closed = true;
  --open_;
  set_state(worker, workers_[worker].present, 0);
  return true;
}

void Scheduler::hand_back(WorkerId worker, TaskId task) {
  if (!take_from(worker, task)) return;
  const TaskState& state = tasks_[task - first_];
  (state.losses + state.task_errors > 0 ? retries_ : queue_).push_front(task);
}

void Scheduler::queue_again(TaskId task) {
  TaskState& state = tasks_[task - first_];
  if (state.losses < max_tries && state.task_errors < max_tries) return retries_.push_back(task);
  state.closed = true;
  --open_;
  given_up_.push_back({task, state.losses >= max_tries});
}

void Scheduler::task_error(WorkerId worker, TaskId task) {
  if (!take_from(worker, task)) return;
  // Only a task's first error counts against the worker: a task that fails everywhere retires
  // nobody.
  if (tasks_[task - first_].task_errors++ == 0)
    set_state(worker, true, workers_[worker].task_errors + 1);
  queue_again(task);
}

void Scheduler::release(WorkerId worker) {
  while (!workers_[worker].tasks.empty()) hand_back(worker, workers_[worker].tasks.back());
  set_state(worker, false, 0);
}

std::vector<Scheduler::Loss> Scheduler::expire(Seconds now) {
  std::vector<Loss> losses;
  for (WorkerId worker = 1; worker < std::ssize(workers_); ++worker) {
    if (!workers_[worker].present || now - workers_[worker].last_heard <= lease_) continue;
    set_state(worker, false, workers_[worker].task_errors);
    losses.push_back({worker, workers_[worker].tasks});
    for (const TaskId task : losses.back().tasks) {
      take_from(worker, task);
      ++tasks_[task - first_].losses;
      queue_again(task);
    }
  }
  return losses;
}

}  // namespace tourney::orchestrator
