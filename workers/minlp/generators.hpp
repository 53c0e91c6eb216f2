#pragma once

#include <vector>

#include "workers/problem/problem.hpp"

namespace tourney::workers::minlp {

/// They write scalar AMPL. Every instance is feasible, and all its variables are bounded.
std::vector<Generator> generators();

}  // namespace tourney::workers::minlp
