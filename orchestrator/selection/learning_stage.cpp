#include "orchestrator/selection/learning_stage.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/text/input_error.hpp"
#include "base/text/input_file.hpp"
#include "base/text/words.hpp"
#include "models/selector/selector.hpp"
#include "orchestrator/selection/assessment.hpp"
#include "orchestrator/selection/learning_tasks.hpp"
#include "results/store/results_lock.hpp"

namespace tourney::orchestrator {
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

Digest digest_inputs(const Results& results, const LearningData& data,
                     const LearnSettings& settings) {
  Hasher hasher;
  hasher.text(pack(data.training_set)).text(data.note).text(settings_to_json(settings));
  for (const std::size_t instance : data.instances) hasher.text(results.instances[instance].name);
  for (const SolverRecord& solver : results.solvers) hasher.text(solver.name);
  for (const models::Learner& learner : models::learners())
    hasher.text(learner.name).integer(learner.version);
  return hasher.digest();
}

/// Whether the stored selector, if there is one, can still be loaded.
bool is_sound(const std::string& selector) {
  try {
    if (!selector.empty()) models::Selector{selector};
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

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
    for (int split = 0; split < std::ssize(data.training_set.splits); ++split) {
      requests.push_back(request(learner, split));
    }
  }
  LearningTasks stage(std::move(requests));
  coordinator.work_through(stage, pattern.threads);
  for (const std::string& learner : learners) {
    assess(results, data, learner, stage.take_answers(learner, true), learning);
  }

  if (kept.empty()) {
    kept = std::ranges::min(learning.outcomes, {}, [](const LearnerOutcome& outcome) {
             return std::abs(outcome.oracle - outcome.selector);
           }).learner;
    stage = LearningTasks({request(kept, -1)});
    coordinator.work_through(stage, pattern.threads);
  }
  LearnAnswer fitted = std::move(stage.take_answers(kept, false).front());
  LearnerOutcome& outcome = *std::ranges::find(learning.outcomes, kept, &LearnerOutcome::learner);
  outcome.stored = true;
  outcome.model = std::move(fitted.description);
  learning.selector = std::move(fitted.selector);
}

}  // namespace

std::string checked_learner(const std::string& name, const Catalogue& catalogue) {
  const std::vector<std::string> known = names_of(catalogue.learners);
  if (std::ranges::count(known, lower_case(name)) == 0)
    throw InputError(unknown_word("learner", name, known));
  return lower_case(name);
}

void drop_stale_learning(Results& results) {
  const Learning& learning = results.learning;
  if (learning.inputs != 0 &&
      learning.inputs != digest_inputs(results,
                                       prepare_learning(Analysis(results), learning.settings),
                                       learning.settings)) {
    results.learning = {};
  }
}

void learn(Results& results, const Analysis& analysis, const LearnSettings& settings,
           const std::filesystem::path& file, Coordinator& coordinator, int threads) {
  const LearningData data = prepare_learning(analysis, settings);
  Learning learning;
  learning.inputs = digest_inputs(results, data, settings);
  learning.settings = settings;
  learning.note = data.note;
  if (learning.inputs == results.learning.inputs && is_sound(results.learning.selector)) return;
  results.learning = {};
  if (data.enough) {
    const std::filesystem::path training_set = companion(file, "lesson");
    const std::unique_ptr<const char, int (*)(const char*)> remover(training_set.c_str(),
                                                                    std::remove);
    write_file(training_set, pack(data.training_set));
    learn_from(results, data,
               {training_set, "", 0, false, static_cast<std::uint64_t>(settings.seed), threads},
               coordinator, learning);
  }
  results.learning = std::move(learning);
}

}  // namespace tourney::orchestrator
