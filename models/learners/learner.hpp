#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "models/data/archive.hpp"
#include "models/data/dataset.hpp"

namespace tourney::models {

class Model {
 public:
  virtual ~Model() = default;
  /// A column for each solver; the highest is the one to pick. Features may be missing.
  [[nodiscard]] virtual Matrix predict(const Matrix& features) const = 0;
  /// The name of the learner that loads it.
  [[nodiscard]] virtual std::string kind() const = 0;
  virtual void save(ArchiveWriter& archive) const = 0;
  /// What fitting chose, if it chose anything.
  [[nodiscard]] virtual std::string description() const { return ""; }
};

using ModelPointer = std::unique_ptr<Model>;

/// A new learner is a file in learners/ that makes one of these, and a line in learner.cpp.
struct Learner {
  std::string name;
  std::string summary;
  /// Everything fitted must come from `training` alone, and the model from it and `seed` alone,
  /// whatever the number of threads.
  ModelPointer (*fit)(const Dataset& training, std::uint64_t seed);
  /// Reads what `Model::save` wrote, and trusts none of it.
  ModelPointer (*load)(ArchiveReader& archive);
  /// Raise it whenever it could fit another model, so that campaigns learn again.
  int version = 1;
};

template <class Kind>
ModelPointer load_as(ArchiveReader& archive) {
  return std::make_unique<Kind>(archive);
}

const std::vector<Learner>& learners();
/// Throws std::invalid_argument for an unknown name.
const Learner& find_learner(std::string_view name);

/// With its kind.
void save_model(const Model& model, ArchiveWriter& archive);
ModelPointer load_model(ArchiveReader& archive);

}  // namespace tourney::models
