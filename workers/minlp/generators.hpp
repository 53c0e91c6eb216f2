#pragma once

#include <vector>

#include "workers/problem/problem.hpp"

// Random MINLP instances.

namespace tourney::workers::minlp {

/// Returns the generators, which write scalar AMPL. Every instance is feasible, and all its
/// variables are bounded.
std::vector<Generator> generators();

}  // namespace tourney::workers::minlp
