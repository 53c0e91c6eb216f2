#pragma once

#include "models/learners/learner.hpp"

namespace tourney::models {

Learner auto_learner();

}  // namespace tourney::models
