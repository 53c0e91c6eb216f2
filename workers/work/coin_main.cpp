#include <malloc.h>

#include "workers/minlp/solvers/spatial/search/spatial.hpp"
#include "workers/tsp/solvers/mtz/mtz.hpp"
#include "workers/work/builtin_run.hpp"

// `tourney-coin solve` does what `tourney-work solve` does, for the solvers that need COIN-OR. It
// is a program of its own because loading those libraries takes longer than many a run.
int main(int count, char** words) {
  using namespace tourney::workers;
  // Clp and MUMPS free their work space after every solve. Handing it back to the system each time
  // costs a tenth of the run.
  constexpr int max_kept_free_bytes = 64 << 20;
  constexpr int min_mapped_block_bytes = 16 << 20;
  ::mallopt(M_TRIM_THRESHOLD, max_kept_free_bytes);
  ::mallopt(M_MMAP_THRESHOLD, min_mapped_block_bytes);
  return exit_status_of([&] {
    run_builtin(std::vector<std::string>(words + std::min(count, 2), words + count),
                {tsp::mtz_solver(), minlp::spatial_solver()});
  });
}
