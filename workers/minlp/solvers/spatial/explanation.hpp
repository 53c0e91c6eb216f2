#pragma once

#include <string>

#include "workers/minlp/model/model.hpp"

namespace tourney::workers::minlp {

/// The reformulation before any tightening, as a scalar AMPL model with the same optimum. Comments
/// give the envelopes and branching points on those bounds.
std::string explain(const Model& model);

}  // namespace tourney::workers::minlp
