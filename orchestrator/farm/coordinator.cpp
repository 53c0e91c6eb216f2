#include "orchestrator/farm/coordinator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/terminal/console.hpp"
#include "base/terminal/signals.hpp"
#include "base/text/words.hpp"

namespace tourney::orchestrator {
namespace {

constexpr Seconds tick_interval{0.1};

}  // namespace

Coordinator::Coordinator(Hub& hub, const CoordinatorSettings& settings)
    : hub_(hub), settings_(settings), scheduler_(settings.workers, settings.lease) {}

void Coordinator::report_to(StatusFile* status_file, LostTaskLog lost_tasks) {
  status_file_ = status_file;
  lost_tasks_ = std::move(lost_tasks);
}

Seconds Coordinator::attentive_time() {
  const Seconds now = clock_.elapsed();
  return attentive_ += std::min(now - std::exchange(last_turn_, now), 2 * tick_interval);
}

bool Coordinator::draining() const {
  return stop_requested() || drain_requested() || clock_.elapsed() >= settings_.stop_after;
}

bool Coordinator::stage_over() const {
  if (scheduler_.open_tasks() == 0 || stop_requested()) return true;
  return scheduler_.held_tasks() == 0 && (draining() || scheduler_.able_workers() == 0);
}

void Coordinator::work_through(Stage& stage, int threads) {
  std::vector<std::uint8_t> losses(stage.size());
  for (std::size_t index = 0; index < losses.size() && lost_tasks_.kept(); ++index) {
    losses[index] = lost_tasks_.losses(stage.label(index));
  }
  first_task_ =
      scheduler_.open(losses, [&stage](std::size_t position) { return stage.at(position); });
  stage_ = &stage;
  finished_ = 0;
  {
    ProgressDisplay display(stage.name(), stage.size());
    for (Seconds next_tick{0}; record_given_up(), !stage_over();) {
      serve_waiting();
      if (auto request = hub_.receive(tick_interval)) take(std::move(*request));
      if (attentive_time() < next_tick) continue;
      next_tick = attentive_ + tick_interval;
      expire_leases();
      warn_if_crowded(threads);
      stage.tick();
      const Progress& progress = display.update(finished_, scheduler_.present_workers());
      if (status_file_ != nullptr) status_file_->turn(progress);
    }
  }
  if (stage.size() > 0) warn_if_crowded(threads);
  if (status_file_ != nullptr) status_file_->rest();
  // Workers in other processes hand in what they had finished before they were told to stop.
  for (const Stopwatch grace;
       stop_requested() && scheduler_.held_tasks() > 0 && grace.elapsed() < Seconds(0.2);) {
    if (auto request = hub_.receive(Seconds(0.02))) take(std::move(*request));
  }
  if (finished_ == stage.size()) return;
  throw Unfinished(fmt::format("{} with {} of {} {} to do",
                               stop_requested() ? "stopped"
                               : draining()     ? "drained"
                                                : "gave up, for the reasons above,",
                               stage.size() - finished_, stage.size(), stage.name()));
}

void Coordinator::take(Request request) {
  const WorkerId worker = request.worker;
  scheduler_.renew_lease(worker, attentive_time());
  for (const WorkerInfo& worker_info : request.worker_info) {
    Site& site = sites_[worker_info.host.name];
    site.cores.insert(worker_info.cores.begin(), worker_info.cores.end());
    site.host = worker_info.host;
    site.host.cores = static_cast<int>(site.cores.size());
    ++site.workers;
    ++greeted_;
  }
  for (auto& [task, outcome] : request.outcomes) take_outcome(worker, task, std::move(outcome));
  std::ranges::reverse(request.handed_back);  // Each goes to the front of the queue.
  for (const TaskId task : request.handed_back) {
    settle(worker, task);
    scheduler_.hand_back(worker, task);
  }
  if (request.leaving) {
    scheduler_.release(worker);
    ++left_;
  } else if (request.wanted == 0) {
    reply(worker, {});
  } else {
    waiting_.push_back({worker, request.wanted, attentive_});
  }
}

void Coordinator::settle(WorkerId worker, TaskId task) {
  if (worker == 0 && lost_tasks_.kept() && task >= first_task_) {
    lost_tasks_.clear(stage_->label(task - first_task_));
  }
}

void Coordinator::take_outcome(WorkerId worker, TaskId task, Outcome outcome) {
  settle(worker, task);
  if (const auto* task_error = std::get_if<TaskError>(&outcome)) {
    if (task >= first_task_ && said_.size() < 100 && said_.insert(*task_error).second) {
      notify(fmt::format("error: {}: {}", stage_->label(task - first_task_), *task_error));
    }
    scheduler_.task_error(worker, task);
  } else if (scheduler_.finish(worker, task)) {
    stage_->finish(task - first_task_, std::move(outcome));
    ++finished_;
  }
}

void Coordinator::reply(WorkerId worker, Reply reply) {
  for (const TaskId task : scheduler_.held_by(worker)) {
    reply.caps.emplace(task, stage_->cap(task - first_task_));
  }
  hub_.reply(worker, std::move(reply));
}

bool Coordinator::serve(const Waiting& waiting) {
  Reply work;
  for (const TaskId task : scheduler_.assign(waiting.worker, waiting.wanted)) {
    work.tasks.emplace_back(task, stage_->task(task - first_task_));
    if (waiting.worker == 0 && lost_tasks_.kept()) {
      lost_tasks_.charge(stage_->label(task - first_task_));
    }
  }
  if (work.tasks.empty()) return false;
  scheduler_.renew_lease(waiting.worker, attentive_);
  reply(waiting.worker, std::move(work));
  return true;
}

void Coordinator::serve_waiting() {
  for (auto waiting = waiting_.begin();
       waiting != waiting_.end() && scheduler_.has_waiting_tasks() && !draining();) {
    waiting = serve(*waiting) ? waiting_.erase(waiting) : std::next(waiting);
  }
  for (; !waiting_.empty() && attentive_ - waiting_.front().since > settings_.heartbeat;
       waiting_.pop_front()) {
    hub_.reply(waiting_.front().worker, {});
  }
}

void Coordinator::expire_leases() {
  for (const Scheduler::Loss& loss : scheduler_.expire(attentive_)) {
    notify(fmt::format("warning: rank {} has been silent for {}; its {} will go to others",
                       loss.worker, format_duration(settings_.lease),
                       counted(loss.tasks.size(), "task")));
    for (const TaskId task : loss.tasks) lost_tasks_.charge(stage_->label(task - first_task_));
  }
}

void Coordinator::record_given_up() {
  for (const Scheduler::GivenUp& given_up : scheduler_.take_given_up()) {
    if (!given_up.lethal) continue;
    const std::size_t index = given_up.task - first_task_;
    notify(fmt::format("warning: {} is set aside: its worker was lost {} times",
                       stage_->label(index), Scheduler::max_tries));
    if (auto outcome = stage_->lethal_outcome(index)) {
      stage_->finish(index, std::move(*outcome));
      ++finished_;
    }
  }
}

void Coordinator::warn_if_crowded(int threads) {
  if (greeted_ < settings_.workers) return;
  for (const auto& [name, site] : sites_) {
    if (site.workers * threads <= site.host.cores || !said_.insert(name).second) continue;
    notify(fmt::format(
        "warning: {} at a time, of {} each, outnumber the {} of {}; times will be skewed",
        counted(site.workers, "run"), counted(threads, "thread"), counted(site.host.cores, "core"),
        name));
  }
}

bool Coordinator::dismiss() {
  int reached = left_;
  const auto send_off = [&](WorkerId worker) {
    hub_.reply(worker, {{}, true});
    scheduler_.release(worker);
    ++reached;
  };
  for (const Waiting& waiting : std::exchange(waiting_, {})) send_off(waiting.worker);
  for (const Stopwatch clock; scheduler_.present_workers() > 0;) {
    if (stop_requested() && clock.elapsed() > Seconds(0.2)) break;
    if (const auto request = hub_.receive(Seconds(0.02))) send_off(request->worker);
    scheduler_.expire(attentive_time());
  }
  return reached >= settings_.workers;
}

std::vector<Host> Coordinator::hosts() const {
  std::vector<Host> heard;
  heard.reserve(sites_.size());
  for (const auto& [name, site] : sites_) heard.push_back(site.host);
  return heard;
}

}  // namespace tourney::orchestrator
