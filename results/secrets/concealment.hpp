#pragma once

#include <string>

#include "results/namespace.hpp"

// A results file keeps a copy of its campaign file. This file removes the secrets from that copy.

namespace tourney::results {

/// Returns the campaign's text with a digest in place of each value under a solver's `env`, and
/// with stars for any other copy of such a value. Comments and layout are kept, unless a value is
/// written in a way that cannot be replaced in place, such as with escapes.
std::string conceal_environments(const std::string& campaign);

}  // namespace tourney::results
