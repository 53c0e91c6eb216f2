#pragma once

#include <vector>

#include "workers/minlp/model/model.hpp"

// Splits functions into linear terms and a nonlinear rest, for formats that write them as one.

namespace tourney::workers::minlp {

/// Sorts terms by variable and adds up those of the same one. Zeros stay.
void merge_terms(std::vector<Term>& terms);

/// Moves what is linear in each function's expression to its terms, and a constraint's constant to
/// its bounds. The graph keeps only what is still used; an operator with several users stays whole.
void separate_linear_parts(Model& model);

}  // namespace tourney::workers::minlp
