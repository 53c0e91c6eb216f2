#pragma once

#include <string_view>

#include "results/namespace.hpp"

namespace tourney::results {

/// The files of page/, and Vega's.
struct Assets {
  std::string_view page;
  std::string_view style;
  std::string_view scripts;
};
Assets report_assets();

}  // namespace tourney::results
