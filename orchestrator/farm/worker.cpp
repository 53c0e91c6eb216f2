#include "orchestrator/farm/worker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <utility>

#include "base/terminal/signals.hpp"
#include "workers/process/this_host.hpp"
#include "workers/run/inspection.hpp"

namespace tourney::orchestrator {
namespace {

/// Short tasks come in batches of about this long, which hides the cost of asking.
constexpr Seconds batch_time{0.05};
constexpr std::size_t largest_batch = 64;

class Worker {
 public:
  Worker(Link& link, const WorkerSettings& settings) : link_(link), settings_(settings) {
    const Host host = this_host();
    next_.worker_info.push_back({host, usable_cores()});
    context_.memory = Bytes{host.memory.count / settings.neighbours};
    context_.keep_alive = [this] { return keep_alive(); };
  }

  void work() {
    while (fetch()) {
      const Stopwatch batch;
      std::size_t done = 0;
      for (; !queue_.empty() && !ending() && batch.elapsed() < 4 * batch_time; ++done) {
        perform_next();
      }
      wanted_ = std::clamp<std::size_t>(
          static_cast<std::size_t>(static_cast<double>(done) *
                                   std::min(2.0, batch_time / batch.elapsed())),
          1, largest_batch);
    }
    if (over_) return;
    if (asking_) listen(Seconds(0.1));
    if (asking_ || over_) return;
    next_.leaving = true;
    send(0);
  }

 private:
  [[nodiscard]] bool ending() const { return over_ || stop_requested(); }

  /// Every request reports what is done and hands back what has not been started.
  void send(std::size_t wanted) {
    for (const auto& task : queue_) next_.handed_back.push_back(task.first);
    queue_.clear();
    next_.worker = settings_.id;
    next_.wanted = wanted;
    link_.send(std::exchange(next_, {}));
    asking_ = true;
    since_request_ = {};
  }

  void listen(Seconds patience) {
    std::optional<Reply> reply = link_.receive(patience);
    if (!reply) {
      over_ = over_ ||
              (settings_.coordinator_gone && settings_.coordinator_gone(since_request_.elapsed()));
      return;
    }
    asking_ = false;
    over_ = reply->dismissed;
    caps_ = std::move(reply->caps);
    apply_cap();
    for (auto& task : reply->tasks) queue_.push_back(std::move(task));
  }

  /// A task that has gone to another worker keeps the cap that it had.
  void apply_cap() {
    if (const auto found = caps_.find(current_); found != caps_.end()) context_.cap = found->second;
  }

  /// Waits until it has tasks; false if it never will.
  bool fetch() {
    for (bool asked = false; !ending();) {
      if (asking_) {
        listen(Seconds(0.1));
      } else if (asked && !queue_.empty()) {
        return true;
      } else {
        send(wanted_);
        asked = true;
      }
    }
    return false;
  }

  /// Keeps the lease during a task. If the task turns out to be long, the rest of its batch goes
  /// back early.
  bool keep_alive() {
    const bool has_news = !next_.outcomes.empty() || !queue_.empty();
    if (asking_) {
      listen(Seconds(0));
    } else if (!ending() &&
               since_request_.elapsed() > (has_news ? 4 * batch_time : settings_.heartbeat)) {
      send(0);
    }
    return !ending();
  }

  Outcome perform(const Task& task) {
    if (const auto* files = std::get_if<InspectRequest>(&task)) {
      return inspect_files(*files, context_);
    }
    if (const auto* run = std::get_if<RunTask>(&task)) {
      FinishedRun finished = perform_run(*run, context_);
      finished.run.worker = settings_.id;
      return finished;
    }
    if (const auto* points = std::get_if<RecheckRequest>(&task))
      return recheck_solutions(*points, context_);
    return context_.ask("learn", std::get<LearnRequest>(task)).get<LearnAnswer>();
  }

  void perform_next() {
    const std::pair<TaskId, Task> task = std::move(queue_.front());
    queue_.pop_front();
    current_ = task.first;
    apply_cap();
    try {
      Outcome outcome = perform(task.second);
      next_.outcomes.emplace_back(task.first, std::move(outcome));
    } catch (const Abandoned&) {
      next_.handed_back.push_back(task.first);
    } catch (const std::exception& error) {
      next_.outcomes.emplace_back(task.first,
                                  TaskError(fmt::format("on {}: {}", host_name(), error.what())));
    }
  }

  Link& link_;
  const WorkerSettings& settings_;
  WorkerContext context_;
  std::deque<std::pair<TaskId, Task>> queue_;
  TaskId current_ = 0;
  std::map<TaskId, Seconds> caps_;
  Request next_;
  std::size_t wanted_ = 1;
  bool asking_ = false;
  bool over_ = false;
  Stopwatch since_request_;
};

}  // namespace

void work(Link& link, const WorkerSettings& settings) { Worker(link, settings).work(); }

}  // namespace tourney::orchestrator
