#include "workers/minlp/solvers/registry.hpp"

#include "workers/minlp/solvers/spatial/spec.hpp"

namespace tourney::workers::minlp {

// To add a solver, write one .cpp file in this folder with a function that returns its name, its
// options and its `solve`. Declare that function here, as `BuiltinSolver my_solver();`, and add it
// to the list. The build finds the file by itself.

std::vector<BuiltinSolver> builtin_solvers() {
  return {
      // `spatial` links COIN-OR, so only the program tourney-coin has its `solve`.
      spatial_description(),
  };
}

}  // namespace tourney::workers::minlp
