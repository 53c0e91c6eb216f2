#include <malloc.h>

#include "workers/minlp/solvers/spatial/search/spatial.hpp"
#include "workers/tsp/solvers/mtz/mtz.hpp"
#include "workers/work/builtin_run.hpp"

// tourney-coin solve ... is tourney-work solve ..., for the solvers that rest on COIN-OR.
int main(int count, char** words) {
  using namespace tourney::workers;
  // Clp and MUMPS free their work space after every solve. Handing it back to the system each time
  // costs a tenth of the run.
  ::mallopt(M_TRIM_THRESHOLD, 64 << 20);
  ::mallopt(M_MMAP_THRESHOLD, 16 << 20);
  return exit_status_of([&] {
    run_builtin(std::vector<std::string>(words + std::min(count, 2), words + count),
                {tsp::mtz_solver(), minlp::spatial_solver()});
  });
}
