#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/yaml/yaml_node.hpp"
#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

/// What a path or a glob in a YAML file matches, sorted. A folder stands for all that is in it.
std::vector<std::filesystem::path> expand_glob(const YamlNode& node);

/// The complaint about a pattern that matches nothing.
std::string no_match(const YamlNode& pattern);

}  // namespace tourney::orchestrator
