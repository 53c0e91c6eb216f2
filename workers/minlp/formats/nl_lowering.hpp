#pragma once

#include "workers/minlp/model/model.hpp"

namespace tourney::workers::minlp {

/// The same problem with nothing that an .nl file lacks words for: each semicontinuous variable
/// gets a binary switch, and a variable in several ordered sets a copy for each further one. The
/// new variables follow the model's own. Throws Unsupported where there is no such problem.
Model lowered_for_nl(Model model);

}  // namespace tourney::workers::minlp
