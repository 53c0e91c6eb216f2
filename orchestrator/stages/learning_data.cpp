#include "orchestrator/stages/learning_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "results/text/words.hpp"

namespace tourney {
namespace {

bool has_features(const Instance& instance) {
  return std::ranges::any_of(instance.inspection.features,
                             [](double value) { return std::isfinite(value); });
}

void fill_row(models::Dataset& dataset, std::size_t row, const std::vector<Cell>& cells,
              bool par10) {
  const Seconds least = std::ranges::min(cells, {}, &Cell::par10).par10;
  for (std::size_t solver = 0; solver < cells.size(); ++solver) {
    const Cell& cell = cells[solver];
    dataset.merits(row, solver) = par10 ? -cell.par10.count() : cell.score;
    dataset.scores(row, solver) =
        par10 ? (1 + least.count()) / (1 + cell.par10.count()) : cell.score;
  }
}

void add_splits(LearningData& data, const LearnSettings& settings) {
  const std::size_t rows = data.instances.size();
  std::vector<models::Split>& splits = data.lesson.splits;
  splits = settings.folds > 0
               ? models::random_folds(rows, settings.folds, settings.seed)
               : models::holdout_splits(rows, settings.holdout, settings.repeats, settings.seed);
  data.known_splits = splits.size();
  if (data.families < fewest_families) return;
  for (models::Split& split :
       models::group_folds(data.lesson.dataset.families, 10, settings.seed)) {
    splits.push_back(std::move(split));
  }
}

}  // namespace

LearningData prepare_learning(const Results& results, const Scores& scores,
                              const LearnSettings& settings) {
  const bool par10 = settings.metric == "par10";
  std::vector<const ComparedInstance*> rows;
  std::size_t featureless = 0;
  for (const ComparedInstance& compared : scores.compared) {
    if (!compared.scored && !par10) continue;
    if (has_features(results.instances[compared.index])) {
      rows.push_back(&compared);
    } else {
      ++featureless;
    }
  }
  LearningData data;
  const std::size_t solvers = results.solvers.size();
  if (solvers < 2) {
    data.note = "with one solver there is nothing to select from.";
    return data;
  }
  if (rows.size() < fewest_instances) {
    data.note = fmt::format(
        "too few instances to learn from: {} with scores and features, and it takes {}.",
        rows.size(), fewest_instances);
    return data;
  }

  models::Dataset& dataset = data.lesson.dataset;
  dataset = {{rows.size(), results.feature_names.size()},
             {rows.size(), solvers},
             {rows.size(), solvers},
             {}};
  std::map<std::string, std::uint32_t> families;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Instance& instance = results.instances[rows[row]->index];
    data.instances.push_back(rows[row]->index);
    std::ranges::copy(instance.inspection.features, dataset.features.row(row).begin());
    dataset.families.push_back(
        families.try_emplace(instance.family, families.size()).first->second);
    fill_row(dataset, row, rows[row]->cells, par10);
  }
  data.families = families.size();
  data.enough = true;
  add_splits(data, settings);

  std::vector<std::string> notes;
  if (data.families < fewest_families) {
    notes.push_back(
        fmt::format("There {}, and it takes {} to hold whole families out or to resample them. The "
                    "interval resamples "
                    "instances, so near-identical siblings make it too narrow.",
                    data.families == 1 ? "is only 1 family"
                                       : fmt::format("are only {} families", data.families),
                    fewest_families));
  }
  if (featureless > 0) {
    notes.push_back(fmt::format("Scored but not learned from, for lack of features: {}.",
                                counted(featureless, "instance")));
  }
  data.note = fmt::format("{}", fmt::join(notes, " "));
  return data;
}

}  // namespace tourney
