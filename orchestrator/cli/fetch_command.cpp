#include <fmt/format.h>
#include <unistd.h>

#include "base/text/descriptor.hpp"
#include "orchestrator/cli/commands.hpp"
#include "workers/process/programs.hpp"

// `tourney fetch` replaces this process with tourney-fetch, so that no other command pays for
// loading the libraries that downloading needs.

namespace tourney::orchestrator {

int fetch_command(const FetchRequest& request) {
  std::vector<std::string> words{own_program("tourney-fetch"),
                                 request.library,
                                 request.folder,
                                 request.mirror,
                                 fmt::to_string(request.max_size),
                                 fmt::to_string(request.timeout.count())};
  words.insert(words.end(), request.names.begin(), request.names.end());
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  ::execv(arguments[0], arguments.data());
  throw_errno("cannot start " + words[0]);
}

}  // namespace tourney::orchestrator
