#include "orchestrator/selection/replay_validation.hpp"

#include <algorithm>

#include "base/text/input_file.hpp"
#include "models/validation/validation.hpp"
#include "orchestrator/selection/learning_data.hpp"
#include "orchestrator/selection/learning_tasks.hpp"
#include "workers/process/scratch.hpp"

namespace tourney::orchestrator {

double margin_on_truth(const LearningData& whole, const LearningData& known,
                       const LearnSettings& settings, const std::string& learner,
                       Coordinator& coordinator) {
  if (!whole.enough || !known.enough) return missing;

  // The learner sees the rows of `whole` with the values of `known`. A row that `known` lacks is
  // tested, but never trained on.
  TrainingSet training_set = whole.training_set;
  training_set.splits.resize(whole.known_splits);
  const std::vector<models::Split> splits = training_set.splits;
  std::vector<bool> learnable(whole.instances.size());
  for (std::size_t row = 0; row < whole.instances.size(); ++row) {
    const auto found = std::ranges::lower_bound(known.instances, whole.instances[row]);
    learnable[row] = found != known.instances.end() && *found == whole.instances[row];
    if (!learnable[row]) continue;
    const std::size_t from = found - known.instances.begin();
    std::ranges::copy(known.training_set.dataset.scores.row(from),
                      training_set.dataset.scores.row(row).begin());
    std::ranges::copy(known.training_set.dataset.merits.row(from),
                      training_set.dataset.merits.row(row).begin());
  }
  Scratch scratch;
  const std::filesystem::path file = scratch.fresh("replay") / "training-set";
  std::vector<LearnRequest> requests;
  for (models::Split& split : training_set.splits) {
    std::erase_if(split.train, [&](std::uint32_t row) { return !learnable[row]; });
    if (split.train.empty()) return missing;
    requests.push_back({.training_set_file = file,
                        .learner = learner,
                        .split = static_cast<int>(requests.size()),
                        .seed = static_cast<std::uint64_t>(settings.seed),
                        .options = settings.options_of(learner)});
  }
  write_file(file, pack(training_set));
  LearningTasks tasks(std::move(requests));
  coordinator.work_through(tasks);
  std::vector<models::Matrix> predictions;
  for (LearnAnswer& answer : tasks.take_answers(learner, true)) {
    predictions.push_back(std::move(answer.predictions));
  }
  const models::Dataset& dataset = whole.training_set.dataset;
  return validate(dataset.merits, splits, predictions, dataset.families, settings.seed)
      .merits.margin_closed();
}

}  // namespace tourney::orchestrator
