#pragma once

#include <filesystem>

#include "orchestrator/namespace.hpp"
#include "workers/problem/catalogue.hpp"

// This file keeps `solve -o` from replacing a file of another kind.

namespace tourney::orchestrator {

/// Throws InputError if `file` is a folder, or holds anything but a solution of this problem type.
/// A file that is absent or empty may be written.
void require_solution_replaceable(const std::filesystem::path& file,
                                  const ProblemTypeSpec& problem_type);

}  // namespace tourney::orchestrator
