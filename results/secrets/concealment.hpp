#pragma once

#include <string>

#include "results/namespace.hpp"

namespace tourney::results {

/// A campaign file with a digest in place of each value under a solver's `env`, and stars for any
/// other copy of one. Comments and layout stay, unless a value is written in a way that rules it
/// out.
std::string conceal_environments(const std::string& campaign);

}  // namespace tourney::results
