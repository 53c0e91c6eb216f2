#include <fmt/format.h>

#include "base/terminal/console.hpp"
#include "base/text/words.hpp"
#include "orchestrator/campaign/starter_campaign.hpp"
#include "orchestrator/cli/commands.hpp"
#include "workers/work/problem_types.hpp"

// `tourney init` writes a first campaign file for a folder of instances.

namespace tourney::orchestrator {

int init_command(const InitOptions& options) {
  const StarterCampaign written =
      write_starter_campaign(options.folder, options.output, builtin_catalogue());
  notify(fmt::format("Wrote {0} for {1}{2}; `tourney run {0}` runs it.", options.output.string(),
                     counted(written.instances, written.problem_type + " instance"),
                     written.left_out_others ? ", leaving out those of other kinds" : ""));
  return 0;
}

}  // namespace tourney::orchestrator
