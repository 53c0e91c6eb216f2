#include "orchestrator/selection/learning_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text/words.hpp"

namespace tourney::orchestrator {
namespace {

/// Whole families are held out in this many folds, the usual number for cross-validation.
constexpr int family_folds = 10;

/// Sets one instance's merits and scores. Under PAR10 a score is the ratio of the best time to the
/// solver's own, with a second added to both so that tiny times do not count.
void fill_row(models::Dataset& dataset, std::size_t row, const std::vector<Cell>& cells,
              bool par10) {
  double best_par10 = infinity;
  for (const Cell& cell : cells) best_par10 = std::min(best_par10, cell.true_par10.likely);
  for (std::size_t solver = 0; solver < cells.size(); ++solver) {
    const Cell& cell = cells[solver];
    dataset.merits(row, solver) = par10 ? -cell.true_par10.likely : cell.true_score.likely;
    dataset.scores(row, solver) =
        par10 ? (1 + best_par10) / (1 + cell.true_par10.likely) : cell.true_score.likely;
  }
}

/// Bounds the true merits. The range is empty if no run was capped.
models::MeritRange range_of(const std::vector<const ComparedInstance*>& rows, bool par10) {
  const auto has_capped = [](const ComparedInstance* row) { return row->censored(); };
  if (std::ranges::none_of(rows, has_capped)) return {};
  const models::Matrix blank(rows.size(), rows.front()->cells.size());
  models::MeritRange range{blank, blank};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t solver = 0; solver < blank.columns; ++solver) {
      const Cell& cell = rows[row]->cells[solver];
      range.min(row, solver) = par10 ? -cell.true_par10.max : cell.true_score.min;
      range.max(row, solver) = par10 ? -cell.true_par10.min : cell.true_score.max;
    }
  }
  return range;
}

/// Returns the imported splits, over the rows of `data`. A split is dropped if one of its parts has
/// no row left.
std::vector<models::Split> given_splits(const Results& results, const LearningData& data) {
  std::vector<models::Split> splits(results.instances[data.instances.front()].splits.size());
  for (std::uint32_t row = 0; row < data.instances.size(); ++row) {
    const std::string& parts = results.instances[data.instances[row]].splits;
    for (std::size_t split = 0; split < std::min(splits.size(), parts.size()); ++split) {
      const auto part = static_cast<SplitPart>(parts[split]);
      if (part != SplitPart::neither) {
        (part == SplitPart::test ? splits[split].test : splits[split].train).push_back(row);
      }
    }
  }
  std::erase_if(
      splits, [](const models::Split& split) { return split.train.empty() || split.test.empty(); });
  return splits;
}

void add_splits(const Results& results, LearningData& data, const LearnSettings& settings) {
  const std::size_t rows = data.instances.size();
  std::vector<models::Split>& splits = data.training_set.splits;
  if (settings.given_splits) splits = given_splits(results, data);
  data.splits_given = !splits.empty();
  if (splits.empty()) {
    splits = settings.folds > 0
                 ? models::random_folds(rows, settings.folds, settings.seed)
                 : models::holdout_splits(rows, settings.holdout, settings.repeats, settings.seed);
  }
  data.known_splits = splits.size();
  if (data.families < min_families) return;
  for (models::Split& split :
       models::group_folds(data.training_set.dataset.families, family_folds, settings.seed)) {
    splits.push_back(std::move(split));
  }
}

}  // namespace

LearningData prepare_learning(const Analysis& analysis, const LearnSettings& settings) {
  const Results& results = analysis.results;
  const Scores& scores = analysis.scores;
  const bool par10 = settings.metric == "par10";
  std::vector<const ComparedInstance*> rows;
  std::size_t featureless = 0;
  for (const ComparedInstance& compared : scores.compared) {
    if (!compared.scored && !par10) continue;
    if (!results.instances[compared.index].inspection.features.empty()) {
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
  if (results.feature_names.empty() && !results.settings.imported.empty()) {
    data.note = "there are no features to learn from; import the results again with --features.";
    return data;
  }
  if (rows.size() < min_instances) {
    data.note = fmt::format(
        "too few instances to learn from: {} with scores and features, and it takes {}.",
        rows.size(), min_instances);
    return data;
  }

  models::Dataset& dataset = data.training_set.dataset;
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
  data.range = range_of(rows, par10);
  add_splits(results, data, settings);

  std::vector<std::string> notes;
  if (data.splits_given) {
    notes.emplace_back("The splits for known families are those that came with the results.");
  }
  if (data.families < min_families) {
    notes.push_back(fmt::format(
        "There {}, which are groups of sibling instances, and the figure for new families needs "
        "{}. The interval "
        "is from resampling single instances, so near-identical siblings make it too narrow.",
        data.families == 1 ? "is only 1 family"
                           : fmt::format("are only {} families", data.families),
        min_families));
  }
  if (data.range.min.rows > 0) {
    notes.emplace_back("The learners were given an estimate for each capped run.");
  }
  if (featureless > 0) {
    notes.push_back(fmt::format("Scored but not learned from, for lack of features: {}.",
                                counted(featureless, "instance")));
  }
  data.note = fmt::format("{}", fmt::join(notes, " "));
  return data;
}

}  // namespace tourney::orchestrator
