// Repairs solvers' points and prints what that does to each, as a table with tabs.
// usage: repair-benchmark < PAIRS, where a line is the path of a model and that of a solution file

#include <fmt/format.h>

#include <ctime>
#include <iostream>

#include "base/text/input_error.hpp"
#include "base/text/input_file.hpp"
#include "orchestrator/namespace.hpp"
#include "workers/minlp/formats/model_file.hpp"
#include "workers/minlp/formats/sol_reader.hpp"
#include "workers/minlp/model/verify.hpp"
#include "workers/minlp/repair/repair.hpp"

int main() {
  using namespace tourney;
  using namespace tourney::orchestrator;
  using namespace tourney::workers::minlp;
  fmt::print("solution\tsense\tobjective\tviolation\trepaired\tleft\tseconds\treason\n");
  for (std::string instance, solution; std::cin >> instance >> solution;) {
    try {
      const Model model = read_model(instance);
      std::vector<double> point =
          parse_sol(solution, read_file(solution), model.variables.size()).values;
      const Check before = verify_point(model, point, {});
      if (before.outcome != Check::Outcome::verified) continue;
      const std::clock_t start = std::clock();
      const Check after = repair_point(model, point);
      fmt::print("{}\t{}\t{}\t{:.3g}\t{}\t{:.3g}\t{:.3f}\t{}\n", solution, sign_of(model.sense),
                 before.objective, before.violation, after.objective, after.violation,
                 static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, after.reason);
    } catch (const InputError& error) {
      fmt::print(stderr, "{}\n", error.what());
    }
  }
}
