#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/text/words.hpp"
#include "results/record/host.hpp"
#include "results/record/instance.hpp"
#include "results/record/learning.hpp"
#include "results/record/run.hpp"
#include "results/record/settings.hpp"

namespace tourney::results {

struct SolverRecord {
  std::string name;
  bool proves = false;
  /// Its command and options, for people.
  std::string description;
  std::string version;
  Digest definition = 0;
  Digest program = 0;
  /// How to run it again, as JSON; empty if it was imported.
  std::string recipe = {};
  /// False if the campaign takes its printed values at its word.
  bool verify = true;

  /// Whether it may be the version that did `run`. An unknown version differs from none.
  [[nodiscard]] bool may_have_done(const Run& run) const {
    return version.empty() || run.version.empty() || version == run.version;
  }
};

/// Where a run's detail lies.
struct DetailLocation {
  struct Range {
    std::uint64_t start = 0;
    std::uint64_t size = 0;
  };
  /// In the snapshot's flat datasets. Of a journalled run only the sizes hold.
  Range log;
  Range solution;
  Range history;
  /// The run's record in the journal; empty once it is in a snapshot.
  Range record;
};

/// Reads details from disk. Quickest in the order of the runs; for one thread at a time.
class DetailSource {
 public:
  virtual ~DetailSource() = default;
  virtual RunDetail detail(const DetailLocation& location) = 0;
  virtual History history(const DetailLocation& location) = 0;
};

struct StoredRun : Run {
  DetailLocation location;
  /// Indices into the instances and the solvers; set by Results::arrange for current runs.
  std::uint32_t instance_index = 0;
  std::uint32_t solver_index = 0;
};

/// Everything a results file holds.
struct Results {
  Settings settings;
  /// The campaign file as it was written, but for the values under `env`; empty if the results were
  /// imported.
  std::string campaign_text;
  std::map<std::string, std::string> versions;
  std::vector<Host> hosts;
  std::vector<std::string> feature_names;
  std::vector<Instance> instances;
  std::vector<SolverRecord> solvers;
  std::vector<StoredRun> runs;
  std::vector<StoredRun> superseded;
  Learning learning;
  std::shared_ptr<DetailSource> details;

  /// Makes `runs` exactly those that the instances, solvers, limits and seeds now call for, in that
  /// order, and `superseded` the rest. Of two with the same names, key and version, the later one
  /// stays.
  void arrange();
  /// The runs of each instance; valid from `arrange` until `runs` changes.
  [[nodiscard]] std::vector<std::span<const StoredRun>> runs_by_instance() const;
  [[nodiscard]] std::size_t index_of(const StoredRun& run) const { return &run - runs.data(); }
  [[nodiscard]] std::size_t planned_runs() const;
  [[nodiscard]] Provenance provenance(std::size_t instance, std::size_t solver) const;
  /// Whether a value that a current run claims counts even without a verified solution.
  [[nodiscard]] bool takes_word(const StoredRun& run) const;

  [[nodiscard]] History history(const StoredRun& run) const;
  [[nodiscard]] RunDetail detail(const StoredRun& run) const;
  /// Adds the host, or replaces the one of that name.
  void note_host(const Host& host);
};

std::vector<const StoredRun*> addresses_of(std::span<const StoredRun> runs);

/// From name to position.
template <class Named>
std::map<std::string, std::uint32_t, std::less<>> index_by_name(const std::vector<Named>& items) {
  std::map<std::string, std::uint32_t, std::less<>> index;
  for (std::uint32_t position = 0; position < items.size(); ++position) {
    index.emplace(items[position].name, position);
  }
  return index;
}

}  // namespace tourney::results
