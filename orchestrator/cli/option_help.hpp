#pragma once

#include <string>
#include <vector>

#include "base/values/option_spec.hpp"
#include "orchestrator/namespace.hpp"

// These functions write help texts from the declarations of the learners and built-in solvers.

namespace tourney::orchestrator {

/// Returns an indented line for each option, with its default, its meaning and its choices.
std::string describe_options(const std::vector<OptionSpec>& options);

/// Lists the learners and their options, for `tourney learn --help`.
std::string describe_learners();

/// Lists the built-in solvers, their options and the instance settings, for `tourney solve --help`.
std::string describe_builtin_solvers();

}  // namespace tourney::orchestrator
