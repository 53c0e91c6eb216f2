#pragma once

#include <string>
#include <vector>

#include "workers/problem/problem.hpp"

namespace tourney::workers {

const std::vector<ProblemType>& problem_types();

/// Throws InputError if no family reads the format of that extension.
const ProblemType& problem_type_reading(const std::string& format);

/// Describes the problem types, solvers, generators and learners that this program has.
const Catalogue& builtin_catalogue();

}  // namespace tourney::workers
