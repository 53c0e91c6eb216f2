#include "models/learner.hpp"

#include <algorithm>
#include <stdexcept>

#include "models/learners/linear.hpp"

namespace tourney::models {

const std::vector<Learner>& learners() {
  static const std::vector<Learner> all{linear_learner()};
  return all;
}

const Learner& find_learner(std::string_view name) {
  const auto found = std::ranges::find(learners(), name, &Learner::name);
  if (found == learners().end())
    throw std::invalid_argument("unknown learner " + std::string(name));
  return *found;
}

}  // namespace tourney::models
