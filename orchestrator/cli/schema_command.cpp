#include <iostream>

#include "orchestrator/campaign/campaign_schema.hpp"
#include "orchestrator/cli/commands.hpp"
#include "workers/work/problem_types.hpp"

namespace tourney::orchestrator {

int schema_command() {
  std::cout << campaign_schema(builtin_catalogue()).dump(2) << '\n';
  return 0;
}

}  // namespace tourney::orchestrator
