#pragma once

#include <optional>

#include "results/exchange/sheet.hpp"
#include "results/record/judgement.hpp"

namespace tourney {

struct TraceRecord {
  std::string instance;
  std::string solver;
  /// As the record gives it, which is not always right.
  std::optional<Sense> sense;
  Claims claims;
  /// `missing` if the record has none.
  Seconds time{missing};
};

/// Reads a GAMS trace file, by the columns its comments name or else by the default ones.
std::vector<TraceRecord> read_trace(const std::filesystem::path& file);

}  // namespace tourney
