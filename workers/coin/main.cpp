#include "workers/coin/mtz.hpp"
#include "workers/work/builtin_run.hpp"

// tourney-coin solve ... is tourney-work solve ..., for the solvers that rest on COIN-OR.
int main(int count, char** words) {
  using namespace tourney;
  return exit_status_of([&] {
    run_builtin(std::vector<std::string>(words + std::min(count, 2), words + count),
                {tsp::mtz_solver()});
  });
}
