#pragma once

#include <optional>

#include "results/exchange/sheet.hpp"
#include "results/record/judgement.hpp"

namespace tourney::results {

struct TraceRecord {
  std::string instance;
  std::string solver;
  /// The name of its settings or the number of its option file; empty if it had neither.
  std::string options;
  /// As the record gives it, which is not always right.
  std::optional<Sense> sense;
  Claims claims;
  /// `missing` if the record has none.
  Seconds time{missing};
  /// The most by which GAMS/Examiner found the point to break a bound or a constraint, unscaled.
  double violation = missing;
};

/// Reads a GAMS trace file, by the columns its comments name or else by the default ones. Of the
/// records that GAMS/Examiner writes for one run, only that of the solver's point is taken.
std::vector<TraceRecord> read_trace(const std::filesystem::path& file);

}  // namespace tourney::results
