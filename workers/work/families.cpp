#include "workers/work/families.hpp"

#include "models/learner.hpp"
#include "results/text/input_error.hpp"
#include "workers/minlp/family.hpp"
#include "workers/tsp/family.hpp"

namespace tourney {

const std::vector<ProblemFamily>& families() {
  static const std::vector<ProblemFamily> all{tsp::family(), minlp::family()};
  return all;
}

const ProblemFamily& family_of(const std::filesystem::path& file) {
  static const Catalogue known = catalogue();
  const FamilySpec* const spec = known.family_of(file);
  if (spec == nullptr) {
    throw InputError(file, "not an instance; the formats are " + known.extensions());
  }
  return families()[spec - known.families.data()];
}

Catalogue catalogue() {
  Catalogue listed;
  for (const ProblemFamily& family : families()) {
    FamilySpec& spec = listed.families.emplace_back(family.spec);
    for (const BuiltinSolver& solver : family.solvers) spec.solvers.push_back(solver.spec);
    for (const Generator& generator : family.generators) {
      spec.generators.push_back(generator.offering);
    }
  }
  for (const models::Learner& learner : models::learners()) {
    listed.learners.push_back({learner.name, learner.summary});
  }
  return listed;
}

}  // namespace tourney
