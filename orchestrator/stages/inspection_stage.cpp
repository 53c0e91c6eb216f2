#include "orchestrator/stages/inspection_stage.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/terminal/signals.hpp"
#include "base/text/input_error.hpp"
#include "workers/requests/requests.hpp"
#include "workers/run/perform_task.hpp"

namespace tourney::orchestrator {
namespace {

/// Groups stay small enough for each worker to get this many, which evens out the load.
constexpr std::size_t groups_per_worker = 4;
/// Beyond this many files or bytes, reading takes much longer than starting the reader.
constexpr std::size_t max_group_files = 64;
constexpr std::uintmax_t max_group_bytes = 1 << 20;

class InspectionStage : public Stage {
 public:
  /// Small files go in groups, as starting a reader takes longer than reading one.
  InspectionStage(const std::vector<Instance*>& instances, int workers, bool with_bound)
      : with_bound_(with_bound) {
    const std::size_t group_size =
        std::clamp<std::size_t>(instances.size() / workers / groups_per_worker, 1, max_group_files);
    std::uintmax_t bytes = 0;
    for (Instance* instance : instances) {
      std::error_code ignored;
      const std::uintmax_t size = std::filesystem::file_size(instance->file, ignored);
      if (groups_.empty() || groups_.back().size() == group_size ||
          bytes + size > max_group_bytes) {
        groups_.emplace_back();
        bytes = 0;
      }
      groups_.back().push_back(instance);
      bytes += size;
    }
  }

  [[nodiscard]] std::string name() const override { return "inspections"; }
  [[nodiscard]] std::size_t size() const override { return groups_.size(); }
  [[nodiscard]] std::string label(std::size_t index) const override {
    return "reading " + groups_[index].front()->name;
  }

  [[nodiscard]] Task task(std::size_t index) const override {
    InspectRequest request{{}, with_bound_};
    for (const Instance* instance : groups_[index]) {
      request.sources.push_back(source_of(*instance));
    }
    return {task_kind::inspect, Payload::of(std::move(request))};
  }

  void finish(std::size_t index, Payload output) override {
    auto inspections = output.take<std::vector<Inspection>>();
    for (std::size_t position = 0; position < groups_[index].size(); ++position) {
      groups_[index][position]->inspection = std::move(inspections.at(position));
    }
  }

 private:
  bool with_bound_;
  std::vector<std::vector<Instance*>> groups_;
};

/// Moves the features from their problem type's order to that of `names`, and leaves the rest
/// missing.
void reorder_features(Instance& instance, const ProblemTypeSpec& problem_type,
                      const std::vector<std::string>& names) {
  if (!instance.readable()) return;
  std::vector<double> values(names.size(), missing);
  for (std::size_t own = 0; own < instance.inspection.features.size(); ++own) {
    values[std::ranges::find(names, problem_type.features[own]) - names.begin()] =
        instance.inspection.features[own];
  }
  instance.inspection.features = std::move(values);
}

}  // namespace

std::vector<std::string> feature_names(const std::vector<ListedInstance>& listed,
                                       const Catalogue& catalogue) {
  std::vector<std::string> names;
  for (const ProblemTypeSpec& problem_type : catalogue.problem_types) {
    if (std::ranges::none_of(
            listed, [&](const auto& each) { return each.instance.problem == problem_type.name; })) {
      continue;
    }
    for (const std::string& name : problem_type.features) {
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

Digest digest_inspector(const std::vector<std::string>& feature_names, const Catalogue& catalogue) {
  Hasher hasher;
  for (const ProblemTypeSpec& problem_type : catalogue.problem_types) {
    hasher.text(problem_type.name)
        .integer(problem_type.version)
        .integer(problem_type.feature_version);
  }
  for (const std::string& name : feature_names) hasher.text(name);
  return hasher.digest();
}

std::map<Digest, double> inspect_instances(std::vector<ListedInstance>& listed,
                                           const Catalogue& catalogue, const Results& earlier,
                                           bool with_bound, Coordinator& coordinator) {
  const std::vector<std::string> names = feature_names(listed, catalogue);
  std::unordered_map<Digest, const Instance*> known;
  std::map<Digest, double> rejected_before;
  if (earlier.settings.inspector == digest_inspector(names, catalogue)) {
    rejected_before = earlier.settings.rejected_sizes;
    for (const Instance& instance : earlier.instances) {
      if (instance.readable()) known.emplace(instance.digest(), &instance);
    }
  }
  std::vector<Instance*> unknown;
  for (ListedInstance& each : listed) {
    if (stop_requested()) throw Unfinished("stopped before any run");
    Instance& instance = each.instance;
    try {
      instance.content = digest_file(instance.file);
    } catch (const InputError& error) {
      instance.inspection.error = error.what();
      continue;
    }
    const auto found = known.find(instance.digest());
    if (found != known.end() && found->second->format == instance.format) {
      instance.inspection = found->second->inspection;
    } else if (const auto size = rejected_before.find(instance.content);
               size != rejected_before.end() && size->second > each.max_size) {
      instance.inspection.size = size->second;
    } else {
      unknown.push_back(&instance);
    }
  }
  const auto inspect = [&](const std::vector<Instance*>& instances, bool bounds) {
    InspectionStage stage(instances, coordinator.workers(), bounds);
    coordinator.work_through(stage);
  };
  // Bounds take time, which instances that turn out too large should not cost.
  if (with_bound && std::ranges::any_of(listed, [](const ListedInstance& each) {
        return each.max_size < infinity;
      })) {
    inspect(unknown, false);
    std::set<const Instance*> too_large;
    for (const ListedInstance& each : listed) {
      if (each.instance.inspection.size > each.max_size) too_large.insert(&each.instance);
    }
    std::erase_if(unknown, [&](const Instance* instance) { return too_large.contains(instance); });
  }
  inspect(unknown, with_bound);
  for (Instance* instance : unknown) {
    reorder_features(*instance, catalogue.problem_type(instance->problem), names);
  }
  std::map<Digest, double> rejected;
  std::erase_if(listed, [&](const ListedInstance& each) {
    const bool too_large = each.instance.inspection.size > each.max_size;
    if (too_large) rejected[each.instance.content] = each.instance.inspection.size;
    return too_large;
  });
  return rejected;
}

}  // namespace tourney::orchestrator
