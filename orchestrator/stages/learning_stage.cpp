#include "orchestrator/stages/learning_stage.hpp"

#include <fmt/format.h>

#include <numeric>
#include <span>

#include "models/validation.hpp"
#include "orchestrator/stages/learning_data.hpp"
#include "results/store/results_lock.hpp"
#include "results/text/input_file.hpp"

namespace tourney {
namespace {

std::vector<std::string> chosen_learners(const LearnSettings& settings) {
  return settings.learners.empty() ? std::vector<std::string>{"linear"} : settings.learners;
}

LearningData prepare(const Results& results) {
  return prepare_learning(results, score(results, audit(results)), results.settings.learn);
}

Digest digest_inputs(const Results& results, const LearningData& data) {
  const LearnSettings& settings = results.settings.learn;
  Hasher hasher;
  hasher.text(TOURNEY_VERSION)
      .text(pack(data.lesson))
      .text(data.note)
      .text(settings.metric)
      .integer(settings.seed);
  for (const std::string& learner : chosen_learners(settings)) hasher.text(learner);
  for (const std::size_t instance : data.instances) hasher.text(results.instances[instance].name);
  return hasher.digest();
}

/// A task for each learner and split.
class LearningStage : public Stage {
 public:
  LearningStage(const LearningData& data, const LearnSettings& settings, std::filesystem::path file,
                int threads)
      : file_(std::move(file)),
        learners_(chosen_learners(settings)),
        splits_(data.lesson.splits.size()),
        seed_(settings.seed),
        threads_(threads),
        predictions_(learners_.size() * splits_) {
    write_file(file_, pack(data.lesson));
  }
  LearningStage(const LearningStage&) = delete;
  LearningStage& operator=(const LearningStage&) = delete;
  ~LearningStage() override {
    std::error_code ignored;
    std::filesystem::remove(file_, ignored);
  }

  [[nodiscard]] std::string name() const override { return "learning tasks"; }
  [[nodiscard]] std::size_t size() const override { return predictions_.size(); }
  [[nodiscard]] std::string label(std::size_t index) const override {
    return fmt::format("{} on split {}", learners_[index / splits_], index % splits_ + 1);
  }
  [[nodiscard]] Task task(std::size_t index) const override {
    return LearnRequest{file_, learners_[index / splits_], index % splits_, seed_, threads_};
  }
  void finish(std::size_t index, Outcome outcome) override {
    predictions_[index] = std::move(std::get<LearnAnswer>(outcome).predictions);
  }

  [[nodiscard]] const std::vector<std::string>& learners() const { return learners_; }
  /// For each split.
  [[nodiscard]] std::span<const models::Matrix> predictions(std::size_t learner) const {
    return std::span(predictions_).subspan(learner * splits_, splits_);
  }

 private:
  std::filesystem::path file_;
  std::vector<std::string> learners_;
  std::size_t splits_;
  std::uint64_t seed_;
  int threads_;
  std::vector<models::Matrix> predictions_;
};

MarginEstimate estimate(const models::Validation& validation) {
  return {validation.merits.margin_closed(), validation.low, validation.high};
}

LearnerOutcome assess(const LearningData& data, std::span<const models::Matrix> predictions,
                      const LearnSettings& settings) {
  const models::Dataset& dataset = data.lesson.dataset;
  const std::span splits(data.lesson.splits);
  const std::size_t known = data.known_splits;
  std::vector<std::uint32_t> units = dataset.families;
  if (data.families < fewest_families) std::iota(units.begin(), units.end(), 0);
  const models::Validation mixed =
      validate(dataset.merits, splits.first(known), predictions.first(known), units, settings.seed);

  const double sign = settings.metric == "par10" ? -1 : 1;
  LearnerOutcome outcome;
  outcome.metric = settings.metric;
  outcome.selector = sign * mixed.merits.selector;
  outcome.single_best = sign * mixed.merits.single_best;
  outcome.oracle = sign * mixed.merits.oracle;
  outcome.known_families = estimate(mixed);
  if (splits.size() > known) {
    outcome.new_families = estimate(validate(dataset.merits, splits.subspan(known),
                                             predictions.subspan(known), units, settings.seed));
  }
  outcome.single_best_on_test = sign * mixed.single_best_on_test;
  outcome.margin_closed_on_test =
      models::Merits{mixed.merits.selector, mixed.single_best_on_test, mixed.merits.oracle}
          .margin_closed();
  outcome.instances = std::ssize(data.instances);
  outcome.families = static_cast<std::int64_t>(data.families);
  outcome.splits = static_cast<std::int64_t>(known);
  return outcome;
}

void keep_predictions(const Results& results, const LearningData& data, const std::string& learner,
                      std::span<const models::Matrix> predictions, Learning& learning) {
  for (std::size_t split = 0; split < data.known_splits; ++split) {
    const models::Rows& rows = data.lesson.splits[split].test;
    for (std::size_t place = 0; place < rows.size(); ++place) {
      const auto values = predictions[split].row(place);
      learning.predictions.push_back({learner,
                                      static_cast<std::int64_t>(split + 1),
                                      results.instances[data.instances[rows[place]]].name,
                                      {values.begin(), values.end()}});
    }
  }
}

}  // namespace

void drop_stale_learning(Results& results) {
  if (results.learning.inputs == 0) return;
  if (!results.settings.learn.enabled ||
      results.learning.inputs != digest_inputs(results, prepare(results))) {
    results.learning = {};
  }
}

void learn(Results& results, const std::filesystem::path& file, Coordinator& coordinator) {
  const LearnSettings& settings = results.settings.learn;
  const LearningData data = prepare(results);
  Learning learning{digest_inputs(results, data), data.note, {}, {}};
  if (learning.inputs == results.learning.inputs) return;
  if (data.enough) {
    LearningStage stage(data, settings, companion(file, "lesson"), 1);
    coordinator.work_through(stage);
    for (std::size_t learner = 0; learner < stage.learners().size(); ++learner) {
      learning.outcomes.push_back(assess(data, stage.predictions(learner), settings));
      learning.outcomes.back().learner = stage.learners()[learner];
      keep_predictions(results, data, stage.learners()[learner], stage.predictions(learner),
                       learning);
    }
  }
  results.learning = std::move(learning);
}

}  // namespace tourney
