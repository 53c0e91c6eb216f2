#pragma once

#include <vector>

#include "base/yaml/yaml_node.hpp"
#include "orchestrator/namespace.hpp"
#include "results/record/instance.hpp"
#include "workers/problem/catalogue.hpp"

namespace tourney::orchestrator {

struct ListedInstance {
  /// Not yet digested or inspected.
  Instance instance;
  /// It is dropped if it turns out to be larger.
  double max_size = infinity;
};

/// The `instances` of a campaign file. A file that several entries match with the same settings
/// belongs to the first.
std::vector<ListedInstance> read_instance_entries(const YamlNode& entries,
                                                  const Catalogue& catalogue);

/// Gives instances that share a name as much of their paths as tells them apart.
void tell_apart(std::vector<ListedInstance>& listed);

/// Changes the instance's problem, and shows that in its name. Settings that are all at their
/// defaults change nothing. Throws InputError if its family has no such setting.
void apply_settings(Instance& instance, const ProblemSettings& settings,
                    const Catalogue& catalogue);

/// Named after its file, whose extension tells its format unless `format` does. Throws InputError
/// if no family reads that.
Instance instance_at(const std::filesystem::path& file, const std::string& format,
                     const Catalogue& catalogue);

}  // namespace tourney::orchestrator
