#include "workers/work/problem_types.hpp"

#include "base/text/input_error.hpp"
#include "models/learners/learner.hpp"
#include "workers/minlp/problem_type.hpp"
#include "workers/tsp/problem_type.hpp"

namespace tourney::workers {

const std::vector<ProblemFamily>& families() {
  static const std::vector<ProblemFamily> all{tsp::family(), minlp::family()};
  return all;
}

const ProblemFamily& family_reading(const std::string& format) {
  static const Catalogue known = catalogue();
  return families()[known.family_reading(known.format_named(format)) - known.families.data()];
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

}  // namespace tourney::workers
