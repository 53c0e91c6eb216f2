#pragma once

#include <string>
#include <vector>

#include "workers/minlp/model/model.hpp"

// The numbers that describe a MINLP instance to a selector.

namespace tourney::workers::minlp {

/// Returns the features' names, which are those of MINLPLib's own table.
std::vector<std::string> feature_names();

/// Returns the features in the order of their names. `mincoef` and `maxcoef` are missing for a
/// model with no coefficient.
std::vector<double> features(const Model& model);

}  // namespace tourney::workers::minlp
