#include "workers/work/builtin_run.hpp"

#include <fmt/format.h>
#include <sys/time.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <map>

#include "results/text/input_error.hpp"
#include "results/text/input_file.hpp"
#include "workers/work/families.hpp"

namespace tourney {
namespace {

std::atomic<bool> stop_requested;

void stop_at(Seconds limit) {
  struct sigaction action {};
  action.sa_handler = [](int) { stop_requested = true; };
  action.sa_flags = SA_RESTART;
  ::sigaction(SIGINT, &action, nullptr);
  ::sigaction(SIGALRM, &action, nullptr);
  const auto microseconds = std::max<std::int64_t>(1, std::llround(1e6 * limit.count()));
  const itimerval timer{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  ::setitimer(ITIMER_REAL, &timer, nullptr);
}

class PrintingContext : public SolveContext {
 public:
  using SolveContext::SolveContext;

  void report_incumbent(double objective) override {
    fmt::print("incumbent {}\n", objective);
    std::fflush(stdout);
  }
};

}  // namespace

void run_builtin(std::span<const std::string> arguments) {
  if (arguments.size() < 3)
    throw InputError("usage: tourney-work solve SOLVER INSTANCE SOLUTION NAME=VALUE...");
  std::map<std::string, std::string> settings;
  for (const std::string& argument : arguments.subspan(3)) {
    const std::size_t sign = argument.find('=');
    settings[argument.substr(0, sign)] = argument.substr(sign + 1);
  }
  const Limits limits{.time = Seconds(std::stod(settings["time"])),
                      .gap = std::stod(settings["gap"]),
                      .absolute_gap = std::stod(settings["absolute_gap"]),
                      .memory = Bytes{std::stoll(settings["memory"])},
                      .threads = std::stoi(settings["threads"])};
  stop_at(limits.time);

  const ProblemFamily& family = family_of(arguments[1]);
  const auto solver = std::ranges::find(family.solvers, arguments[0],
                                        [](const BuiltinSolver& each) { return each.spec.name; });
  if (solver == family.solvers.end())
    throw InputError(fmt::format("{} does not solve {}", arguments[0], arguments[1]));
  PrintingContext context(limits, std::stoll(settings["seed"]), settings, stop_requested);
  try {
    const std::vector<double> solution = solver->solve(*family.read(arguments[1]), context);
    if (!solution.empty()) write_file(arguments[2], fmt::format("{}\n", fmt::join(solution, "\n")));
  } catch (const Unsupported& refusal) {
    fmt::print("unsupported: {}\n", refusal.what());
  }
}

}  // namespace tourney
