#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "orchestrator/namespace.hpp"

// TSPLIB publishes its optima only as web pages. This file turns them into a reference file.

namespace tourney::orchestrator {

/// A TsplibHeader holds what decides which published value belongs to a TSPLIB file.
struct TsplibHeader {
  std::string name;
  /// This is the file's EDGE_WEIGHT_TYPE, such as EUC_2D.
  std::string distances;
  bool fixed_edges = false;
};

/// Turns one of TSPLIB's HTML pages of optima into `name : value` lines for `instances`. A value is
/// a length or "[lower,upper]". One that does not measure the file's tours becomes a comment.
std::string optima_as_lines(std::string page, const std::vector<TsplibHeader>& instances);

}  // namespace tourney::orchestrator
