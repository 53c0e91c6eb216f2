#pragma once

#include <vector>

#include "models/learners/learner.hpp"
#include "models/validation/splits.hpp"

namespace tourney::models {

/// Returns, for each feature, the mean merit that `model`'s picks lose on the split's test part
/// when that feature is shuffled among its instances. A large test part is sampled.
std::vector<double> permutation_losses(const Model& model, const Dataset& data, const Split& split,
                                       std::uint64_t seed);

}  // namespace tourney::models
