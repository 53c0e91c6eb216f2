#pragma once

#include <string>
#include <vector>

#include "workers/problem/problem.hpp"

namespace tourney::workers {

/// Returns every problem type. A new one is added to the list in problem_types.cpp.
const std::vector<ProblemType>& problem_types();

/// Returns the problem type that reads the format of that extension. Throws InputError if there is
/// none.
const ProblemType& problem_type_reading(const std::string& format);

/// Describes the problem types, solvers and generators that this program has.
const Catalogue& builtin_catalogue();

}  // namespace tourney::workers
