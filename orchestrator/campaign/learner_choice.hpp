#pragma once

#include <string>
#include <vector>

#include "models/learners/learner.hpp"
#include "orchestrator/namespace.hpp"
#include "results/record/settings.hpp"

// Campaign files and the command line both choose learners and their options through these
// functions, which check them against the learners' declarations.

namespace tourney::orchestrator {

/// Returns the names of the learners to validate, each once. They are the default learners if
/// `settings` name none.
std::vector<std::string> chosen_learners(const LearnSettings& settings);

/// Sets an option of `learner` in `settings`. A default value is not recorded, so spelling it out
/// outdates nothing. Throws InputError if the learner has no such option or refuses the value.
void set_learner_option(LearnSettings& settings, const models::Learner& learner,
                        const std::string& name, const std::string& value);

}  // namespace tourney::orchestrator
