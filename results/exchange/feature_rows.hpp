#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "results/record/instance.hpp"

namespace tourney::results {

/// Reads a CSV file as instances that have only a name and the features `names`, in that order. The
/// file may have other columns too. Throws InputError if it lacks one of those.
std::vector<Instance> read_feature_rows(const std::filesystem::path& file,
                                        const std::vector<std::string>& names);

}  // namespace tourney::results
