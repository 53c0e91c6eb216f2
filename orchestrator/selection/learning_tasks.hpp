#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "orchestrator/farm/stage.hpp"
#include "workers/requests/requests.hpp"
#include "workers/run/perform_task.hpp"

namespace tourney::orchestrator {

/// In this stage each task fits one learner, on one split or on all instances.
class LearningTasks : public Stage {
 public:
  explicit LearningTasks(std::vector<LearnRequest> requests)
      : requests_(std::move(requests)), answers_(requests_.size()) {}

  [[nodiscard]] std::string name() const override { return "learning tasks"; }
  [[nodiscard]] std::size_t size() const override { return requests_.size(); }
  [[nodiscard]] Task task(std::size_t index) const override {
    return {task_kind::learn, Payload::of(requests_[index])};
  }
  [[nodiscard]] std::string label(std::size_t index) const override {
    const LearnRequest& request = requests_[index];
    return request.split < 0 ? request.learner + " on all instances"
                             : fmt::format("{} on split {}", request.learner, request.split + 1);
  }
  void finish(std::size_t index, Payload output) override {
    answers_[index] = output.take<LearnAnswer>();
  }

  /// Moves out one learner's answers: those for the splits, in their order, or else the one for all
  /// instances.
  std::vector<LearnAnswer> take_answers(const std::string& learner, bool for_splits) {
    std::vector<LearnAnswer> taken;
    for (std::size_t index = 0; index < requests_.size(); ++index) {
      if (requests_[index].learner == learner && (requests_[index].split >= 0) == for_splits) {
        taken.push_back(std::move(answers_[index]));
      }
    }
    return taken;
  }

 private:
  std::vector<LearnRequest> requests_;
  std::vector<LearnAnswer> answers_;
};

}  // namespace tourney::orchestrator
