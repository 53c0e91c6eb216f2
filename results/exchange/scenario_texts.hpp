#pragma once

#include <string>

#include "results/exchange/scenario.hpp"

namespace tourney::results {

/// description.txt, which programs read as YAML.
std::string scenario_description(const Scenario& scenario);

/// readme.txt, which must tell people where the data came from, and why any is missing.
std::string scenario_readme(const Scenario& scenario);

}  // namespace tourney::results
