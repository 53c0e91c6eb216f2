#pragma once

#include <string>

#include "workers/minlp/model/model.hpp"

namespace tourney::workers::minlp {

/// Returns the reformulation before any tightening, as a scalar AMPL model with the same optimum.
/// Its comments give the envelopes and branching points on those bounds. Throws Unsupported for a
/// model that `spatial` cannot take.
std::string explain(const Model& model);

}  // namespace tourney::workers::minlp
