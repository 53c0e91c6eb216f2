#include "orchestrator/campaign/learner_choice.hpp"

#include <algorithm>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"

namespace tourney::orchestrator {

std::vector<std::string> chosen_learners(const LearnSettings& settings) {
  std::vector<std::string> chosen;
  for (const std::string& name : settings.learners) {
    if (std::ranges::count(chosen, name) == 0) chosen.push_back(name);
  }
  if (!chosen.empty()) return chosen;
  for (const models::Learner& learner : models::learners()) {
    if (learner.by_default) chosen.push_back(learner.name);
  }
  return chosen;
}

void set_learner_option(LearnSettings& settings, const models::Learner& learner,
                        const std::string& name, const std::string& value) {
  if (learner.options.empty()) throw InputError(learner.name + " has no options");
  const auto option = std::ranges::find(learner.options, lower_case(name), &OptionSpec::name);
  if (option == learner.options.end()) {
    throw InputError(
        unknown_word("option", name, names_of(learner.options), " for " + learner.name));
  }
  const std::string accepted = option->accept(value);
  models::OptionValues& values = settings.options[learner.name];
  values[option->name] = accepted;
  if (accepted == option->default_value) values.erase(option->name);
  if (values.empty()) settings.options.erase(learner.name);
}

}  // namespace tourney::orchestrator
