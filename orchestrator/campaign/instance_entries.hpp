#pragma once

#include <vector>

#include "base/yaml/yaml_node.hpp"
#include "orchestrator/namespace.hpp"
#include "results/record/instance.hpp"
#include "workers/problem/catalogue.hpp"

// These functions turn the `instances` of a campaign file, or the files on a command line, into
// named instances. They read no instance's file.

namespace tourney::orchestrator {

struct ListedInstance {
  /// The instance has not yet been digested or inspected.
  Instance instance;
  /// The instance is dropped if it turns out to be larger than this.
  double max_size = infinity;
};

/// Reads the `instances` of a campaign file. A file that several entries match with the same
/// settings belongs to the first. It throws InputError, with the line, for a bad entry.
std::vector<ListedInstance> read_instance_entries(const YamlNode& entries,
                                                  const Catalogue& catalogue);

/// Gives instances that share a name as much of their paths as tells them apart.
void tell_apart(std::vector<ListedInstance>& listed);

/// Changes the instance's problem, and shows that in its name. Settings that are all at their
/// defaults change nothing. It throws InputError if the problem type has no such setting.
void apply_settings(Instance& instance, const ProblemSettings& settings,
                    const Catalogue& catalogue);

/// Returns the instance in `file`, named after it. The extension tells its format, unless `format`
/// is given. It throws InputError if no problem type reads that format.
Instance instance_at(const std::filesystem::path& file, const std::string& format,
                     const Catalogue& catalogue);

}  // namespace tourney::orchestrator
