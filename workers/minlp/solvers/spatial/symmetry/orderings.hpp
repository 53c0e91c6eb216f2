#pragma once

#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/reformulate.hpp"

namespace tourney::workers::minlp {

/// Finds permutations of the model's variables that change neither its constraints nor its
/// objective. Returns orderings that rule out many copies of each solution, but never all of them.
std::vector<Ordering> symmetry_breaking_orderings(const Model& model, const Reformulation& problem);

}  // namespace tourney::workers::minlp
