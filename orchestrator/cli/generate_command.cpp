#include <fmt/format.h>

#include <iostream>
#include <limits>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"
#include "orchestrator/cli/commands.hpp"
#include "workers/process/this_host.hpp"
#include "workers/requests/requests.hpp"
#include "workers/run/worker_context.hpp"
#include "workers/work/problem_types.hpp"

// `tourney generate` has tourney-work write random instances, and prints their paths.

namespace tourney::orchestrator {
namespace {

void list_kinds() {
  for (const ProblemTypeSpec& problem_type : builtin_catalogue().problem_types) {
    for (const CatalogueEntry& kind : problem_type.generators) {
      std::cout << fmt::format("{:<10} {}: {}\n", kind.name, problem_type.name, kind.summary);
    }
  }
}

}  // namespace

int generate_command(const GenerateOptions& options) {
  if (options.kinds.empty()) list_kinds();
  const auto ends = split_cells(options.size, '-');
  const std::int64_t smallest = parse_integer(ends.front()).value_or(0);
  const std::int64_t largest = parse_integer(ends.back()).value_or(0);
  if (ends.size() > 2 || smallest < 1 || largest < smallest ||
      largest > std::numeric_limits<int>::max()) {
    throw InputError(fmt::format("--size must be a number or a range such as 50-500, not {}",
                                 excerpt(options.size)));
  }
  WorkerContext context{{}, this_host().memory};
  for (const std::string& kind : options.kinds) {
    const GenerateRequest request{lower_case(kind),
                                  std::filesystem::absolute(options.folder),
                                  options.count,
                                  static_cast<int>(smallest),
                                  static_cast<int>(largest),
                                  options.seed};
    for (const Json& file : context.ask("generate", request)) {
      std::cout
          << (options.folder / std::filesystem::path(file.get<std::string>()).filename()).string()
          << '\n';
    }
  }
  return 0;
}

}  // namespace tourney::orchestrator
