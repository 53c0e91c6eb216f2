#include "models/learners/learner.hpp"

namespace tourney::models {

// To add a learner, write one .cpp file in this folder, with a Model and a function that returns
// its Learner; docs/extending.md shows both. Declare that function here, and add it to the end
// of the list below. The build finds the file by itself.
Learner linear_learner();
Learner network_learner();
Learner forest_learner();
Learner auto_learner();

const std::vector<Learner>& learners() {
  static const std::vector<Learner> all{
      linear_learner(),
      network_learner(),
      forest_learner(),
      auto_learner(),
  };
  return all;
}

}  // namespace tourney::models
