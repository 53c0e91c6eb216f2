#pragma once

#include <string>

#include "results/exchange/scenario.hpp"

// This file writes the two files of an ASlib scenario that are not tables.

namespace tourney::results {

/// Returns the content of description.txt, which programs read as YAML.
std::string scenario_description(const Scenario& scenario);

/// Returns the content of readme.txt, which tells people where the data came from and why any is
/// missing.
std::string scenario_readme(const Scenario& scenario);

}  // namespace tourney::results
