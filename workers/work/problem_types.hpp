#pragma once

#include <string>
#include <vector>

#include "workers/problem/problem.hpp"

namespace tourney::workers {

const std::vector<ProblemFamily>& families();

/// Throws InputError if no family reads the format of that extension.
const ProblemFamily& family_reading(const std::string& format);

Catalogue catalogue();

}  // namespace tourney::workers
