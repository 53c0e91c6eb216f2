#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "models/dataset.hpp"

namespace tourney::models {

class Model {
 public:
  virtual ~Model() = default;
  /// A column for each solver; the highest is the one to pick. Features may be missing.
  [[nodiscard]] virtual Matrix predict(const Matrix& features) const = 0;
};

struct Learner {
  std::string name;
  std::string summary;
  /// Everything fitted must come from `training` alone, and the model from it and `seed` alone,
  /// whatever the number of threads.
  std::unique_ptr<Model> (*fit)(const Dataset& training, std::uint64_t seed);
};

const std::vector<Learner>& learners();
/// Throws std::invalid_argument for an unknown name.
const Learner& find_learner(std::string_view name);

}  // namespace tourney::models
