#pragma once

#include <atomic>
#include <optional>

#include "workers/minlp/solvers/spatial/envelopes/envelopes.hpp"
#include "workers/minlp/solvers/spatial/tightening/propagation.hpp"

namespace tourney::workers::minlp {

/// Tries both values of each binary variable, within a budget. It keeps in `box` what follows from
/// both, and returns as inequalities what follows from one. It returns nothing if the box has no
/// solution.
std::optional<std::vector<Inequality>> probe_binaries(const Reformulation& problem,
                                                      Propagator& propagator, Box& box,
                                                      const std::atomic<bool>& stop);

}  // namespace tourney::workers::minlp
