#include "models/learners/automatic.hpp"

#include "models/learners/forest.hpp"

namespace tourney::models {

Learner auto_learner() {
  Learner learner = forest_learner();
  learner.name = "auto";
  return learner;
}

}  // namespace tourney::models
