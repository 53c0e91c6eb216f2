#include "workers/tsp/solvers/registry.hpp"

#include "workers/tsp/solvers/mtz/formulation.hpp"

namespace tourney::workers::tsp {

// To add a solver, write one .cpp file in this folder with a function that returns its name, its
// options and its `solve`, as docs/extending.md shows. Declare that function here and add it to the
// list. The build finds the file by itself.
BuiltinSolver greedy_solver();
BuiltinSolver rollout_solver();
BuiltinSolver local_search_solver();
BuiltinSolver acs_solver();
BuiltinSolver dp_solver();

std::vector<BuiltinSolver> builtin_solvers() {
  return {
      greedy_solver(),
      rollout_solver(),
      local_search_solver(),
      acs_solver(),
      dp_solver(),
      // `mtz` links COIN-OR, so only the program tourney-coin has its `solve`.
      {mtz_spec(), {}},
  };
}

}  // namespace tourney::workers::tsp
