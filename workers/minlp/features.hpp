#pragma once

#include <string>
#include <vector>

#include "workers/minlp/model/model.hpp"

namespace tourney::workers::minlp {

/// MINLPLib's names.
std::vector<std::string> feature_names();

/// In the order of the names. A model with no coefficient has no `mincoef` or `maxcoef`.
std::vector<double> features(const Model& model);

}  // namespace tourney::workers::minlp
