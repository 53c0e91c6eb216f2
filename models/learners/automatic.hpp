#pragma once

#include "models/learner.hpp"

namespace tourney::models {

Learner auto_learner();

}  // namespace tourney::models
