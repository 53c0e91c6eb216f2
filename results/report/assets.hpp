#pragma once

#include <string_view>

#include "results/namespace.hpp"

// The report's template, style and scripts are compiled into the program, so that it needs no files
// at run time and the report needs no network.

namespace tourney::results {

/// `page` is a format string with fields for the style, the data and the scripts. `scripts` holds
/// Vega, Vega-Lite and the scripts of page/, in the order in which they must run.
struct Assets {
  std::string_view page;
  std::string_view style;
  std::string_view scripts;
};
Assets report_assets();

}  // namespace tourney::results
