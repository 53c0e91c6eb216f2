#pragma once

#include "results/exchange/assembly.hpp"

// This file imports benchmarks that were run under GAMS, from their trace files.

namespace tourney::results {

struct TraceFiles {
  /// These are the GAMS trace files.
  std::vector<std::filesystem::path> traces;
  /// This optional CSV file gives features, and may also have a column `objsense`.
  std::filesystem::path features;
  std::vector<std::filesystem::path> references;
  /// The solvers ran under these limits, which trace files do not record.
  Limits limits;
};

/// Imports the traces, and judges each record as a run that returned no point. add_feature_table()
/// explains `library_features`. Throws InputError if a file is malformed.
Imported import_traces(const TraceFiles& files, const std::vector<std::string>& library_features);

}  // namespace tourney::results
