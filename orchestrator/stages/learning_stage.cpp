#include "orchestrator/stages/learning_stage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "orchestrator/stages/assessment.hpp"
#include "results/store/results_lock.hpp"
#include "results/text/input_file.hpp"

namespace tourney {
namespace {

constexpr std::string_view preferred_learner = "auto";

std::vector<std::string> chosen_learners(const LearnSettings& settings) {
  if (settings.learners.empty()) return {"linear", "forest", std::string(preferred_learner)};
  std::vector<std::string> distinct;
  for (const std::string& learner : settings.learners) {
    if (std::ranges::count(distinct, learner) == 0) distinct.push_back(learner);
  }
  return distinct;
}

LearningData prepare(const Results& results, const LearnSettings& settings) {
  return prepare_learning(results, score(results, audit(results), settings.rescoring), settings);
}

Digest digest_inputs(const Results& results, const LearningData& data,
                     const LearnSettings& settings) {
  Hasher hasher;
  hasher.text(pack(data.lesson)).text(data.note).text(settings_to_json(settings));
  for (const std::size_t instance : data.instances) hasher.text(results.instances[instance].name);
  for (const SolverRecord& solver : results.solvers) hasher.text(solver.name);
  return hasher.digest();
}

class LearningStage : public Stage {
 public:
  explicit LearningStage(std::vector<LearnRequest> requests)
      : requests_(std::move(requests)), answers_(requests_.size()) {}

  [[nodiscard]] std::string name() const override { return "learning tasks"; }
  [[nodiscard]] std::size_t size() const override { return requests_.size(); }
  [[nodiscard]] Task task(std::size_t index) const override { return requests_[index]; }
  [[nodiscard]] std::string label(std::size_t index) const override {
    const LearnRequest& request = requests_[index];
    return request.split < 0 ? request.learner + " on all instances"
                             : fmt::format("{} on split {}", request.learner, request.split + 1);
  }
  void finish(std::size_t index, Outcome outcome) override {
    answers_[index] = std::get<LearnAnswer>(std::move(outcome));
  }

  /// Those of one learner: for the splits, in their order, or else for all instances.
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

void learn_from(const Results& results, const LearningData& data, const LearnRequest& pattern,
                Coordinator& coordinator, Learning& learning) {
  const std::vector<std::string> learners = chosen_learners(learning.settings);
  const auto request = [&](const std::string& learner, int split) {
    LearnRequest made = pattern;
    made.learner = learner;
    made.split = split;
    made.with_importance = std::cmp_less(split, data.known_splits);
    return made;
  };
  // Where the selector's learner is known beforehand, it is fitted along with the rest.
  std::string kept = std::ranges::count(learners, preferred_learner) > 0
                         ? std::string(preferred_learner)
                     : learners.size() == 1 ? learners.front()
                                            : "";
  std::vector<LearnRequest> requests;
  if (!kept.empty()) requests.push_back(request(kept, -1));
  // The slow learners tend to be listed last, and should start first.
  for (const std::string& learner : std::vector(learners.rbegin(), learners.rend())) {
    for (int split = 0; split < std::ssize(data.lesson.splits); ++split) {
      requests.push_back(request(learner, split));
    }
  }
  LearningStage stage(std::move(requests));
  coordinator.work_through(stage, pattern.threads);
  for (const std::string& learner : learners) {
    assess(results, data, learner, stage.take_answers(learner, true), learning);
  }

  if (kept.empty()) {
    kept = std::ranges::min(learning.outcomes, {}, [](const LearnerOutcome& outcome) {
             return std::abs(outcome.oracle - outcome.selector);
           }).learner;
    stage = LearningStage({request(kept, -1)});
    coordinator.work_through(stage, pattern.threads);
  }
  LearnAnswer fitted = std::move(stage.take_answers(kept, false).front());
  LearnerOutcome& outcome = *std::ranges::find(learning.outcomes, kept, &LearnerOutcome::learner);
  outcome.stored = true;
  outcome.model = std::move(fitted.description);
  learning.selector = std::move(fitted.selector);
}

}  // namespace

void drop_stale_learning(Results& results) {
  const Learning& learning = results.learning;
  if (learning.inputs != 0 &&
      learning.inputs !=
          digest_inputs(results, prepare(results, learning.settings), learning.settings)) {
    results.learning = {};
  }
}

void learn(Results& results, const LearnSettings& settings, const std::filesystem::path& file,
           Coordinator& coordinator, int threads) {
  const LearningData data = prepare(results, settings);
  Learning learning;
  learning.inputs = digest_inputs(results, data, settings);
  learning.settings = settings;
  learning.note = data.note;
  if (learning.inputs == results.learning.inputs) return;
  results.learning = {};
  if (data.enough) {
    const std::filesystem::path lesson = companion(file, "lesson");
    const std::unique_ptr<const char, int (*)(const char*)> remover(lesson.c_str(), std::remove);
    write_file(lesson, pack(data.lesson));
    learn_from(results, data,
               {lesson, "", 0, false, static_cast<std::uint64_t>(settings.seed), threads},
               coordinator, learning);
  }
  results.learning = std::move(learning);
}

}  // namespace tourney
