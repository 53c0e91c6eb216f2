#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "results/namespace.hpp"

// An export may replace an earlier export, but never a scenario from elsewhere. This file tells
// them apart and does the writing.

namespace tourney::results {

/// An exported description and readme start with this line, which allows them to be replaced.
inline constexpr std::string_view scenario_signature = "# Written by tourney\n";

/// Writes `files`, which maps names to contents, into `folder`. An empty content removes the file.
/// Throws InputError, before anything is written, if one of the names is taken by something that no
/// export wrote.
void write_scenario(const std::filesystem::path& folder,
                    const std::map<std::string, std::string>& files);

}  // namespace tourney::results
