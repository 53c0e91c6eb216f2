#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "base/text/input_error.hpp"
#include "orchestrator/cli/commands.hpp"
#include "results/analysis/audit.hpp"
#include "results/store/store.hpp"

// `tourney log` prints the stored output of a solver on an instance, with each run's audited
// status.

namespace tourney::orchestrator {
namespace {

void require_name(std::string_view what, const std::string& name,
                  const std::vector<std::string>& names) {
  if (std::ranges::count(names, name) == 0) throw InputError(unknown_word(what, name, names));
}

}  // namespace

int log_command(const LogOptions& options) {
  const Results results = load_results(options.file);
  require_name("instance", options.instance, names_of(results.instances));
  require_name("solver", options.solver, names_of(results.solvers));
  const Audit audited = audit(results);
  bool found = false;
  for (const StoredRun& run : results.runs) {
    if (run.instance != options.instance || run.solver != options.solver) continue;
    if (options.seed >= 0 && run.seed != options.seed) continue;
    found = true;
    const std::string& note = audited.verdict(results, run).note(run);
    const std::string log = results.detail(run).log;
    std::cout << log << (log.empty() || log.ends_with('\n') ? "" : "\n")
              << printable(fmt::format("# seed {}: {} after {}{}{}", run.seed,
                                       name_of(audited.status(results, run)),
                                       format_duration(run.time), note.empty() ? "" : "; ", note))
              << '\n';
  }
  if (!found) throw InputError(options.file, "that run is not stored; see `tourney status`");
  return 0;
}

}  // namespace tourney::orchestrator
