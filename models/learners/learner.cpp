#include "models/learners/learner.hpp"

#include <algorithm>
#include <stdexcept>

#include "models/learners/automatic.hpp"
#include "models/learners/forest.hpp"
#include "models/learners/linear.hpp"
#include "models/learners/network.hpp"

namespace tourney::models {

const std::vector<Learner>& learners() {
  static const std::vector<Learner> all{linear_learner(), network_learner(), forest_learner(),
                                        auto_learner()};
  return all;
}

const Learner& find_learner(std::string_view name) {
  const auto found = std::ranges::find(learners(), name, &Learner::name);
  if (found == learners().end()) {
    throw std::invalid_argument("unknown learner " + std::string(name));
  }
  return *found;
}

void save_model(const Model& model, ArchiveWriter& archive) {
  archive.list(model.kind());
  model.save(archive);
}

ModelPointer load_model(ArchiveReader& archive) {
  return find_learner(archive.list<std::string>()).load(archive);
}

}  // namespace tourney::models
