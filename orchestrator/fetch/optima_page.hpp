#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

/// What decides which published value belongs to a TSPLIB file.
struct TsplibHeader {
  std::string name;
  /// Such as EUC_2D.
  std::string distances;
  bool fixed_edges = false;
};

/// Turns one of TSPLIB's HTML pages of optima into `name : value` lines for `instances`. A value is
/// a length or "[lower,upper]". One that does not measure the file's tours becomes a comment.
std::string optima_as_lines(std::string page, const std::vector<TsplibHeader>& instances);

}  // namespace tourney::orchestrator
