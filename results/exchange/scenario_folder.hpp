#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "results/namespace.hpp"

namespace tourney::results {

/// The first line of the description and the readme of a scenario that may be exported over.
inline constexpr std::string_view scenario_signature = "# Written by tourney\n";

/// Makes the folder hold these files of an ASlib scenario, by name; an empty text stands for a file
/// that the scenario lacks. Throws InputError before anything is written if one of the names is
/// taken by something that no export wrote.
void write_scenario(const std::filesystem::path& folder,
                    const std::map<std::string, std::string>& files);

}  // namespace tourney::results
