#pragma once

#include "results/exchange/assembly.hpp"

namespace tourney::results {

struct TraceFiles {
  /// GAMS trace files.
  std::vector<std::filesystem::path> traces;
  /// Optional. A CSV file of features, which may have `objsense` too.
  std::filesystem::path features;
  std::vector<std::filesystem::path> references;
  /// Those that the solvers ran under.
  Limits limits;
};

/// Each record is judged as a run that returned no point. `library_features` are those to take if
/// the features are a library's own table.
Imported import_traces(const TraceFiles& files, const std::vector<std::string>& library_features);

}  // namespace tourney::results
