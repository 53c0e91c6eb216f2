#pragma once

#include <optional>

#include "workers/minlp/solvers/spatial/tightening/implications.hpp"
#include "workers/minlp/solvers/spatial/tightening/propagation.hpp"

namespace tourney::workers::minlp {

/// Tries both values of each binary variable, within a budget. It keeps in `box` what follows from
/// both, and returns what follows from one. It returns nothing if the box has no solution.
std::optional<Implications> probe_binaries(const Reformulation& problem, Propagator& propagator,
                                           Box& box, const std::atomic<bool>& stop);

}  // namespace tourney::workers::minlp
