#pragma once

#include "models/learner.hpp"

namespace tourney::models {

Learner linear_learner();

}  // namespace tourney::models
