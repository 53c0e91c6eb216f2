#pragma once

#include <filesystem>
#include <vector>

#include "workers/family/problem.hpp"

namespace tourney {

const std::vector<ProblemFamily>& families();

/// Throws InputError if no family reads files of that extension.
const ProblemFamily& family_of(const std::filesystem::path& file);

Catalogue catalogue();

}  // namespace tourney
