#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/yaml/yaml_node.hpp"
#include "orchestrator/namespace.hpp"

// These functions find the files that a path or a glob in a YAML file names.

namespace tourney::orchestrator {

/// Returns what the node's path or glob matches, sorted. A relative one starts from the YAML file's
/// folder, and a folder stands for all that is in it. It throws InputError for `**`.
std::vector<std::filesystem::path> expand_glob(const YamlNode& node);

/// Returns the error message for a pattern that matches nothing.
std::string no_match(const YamlNode& pattern);

}  // namespace tourney::orchestrator
