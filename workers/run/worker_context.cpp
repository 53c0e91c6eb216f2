#include "workers/run/worker_context.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <thread>

#include "base/text/input_error.hpp"
#include "base/text/input_file.hpp"
#include "base/text/words.hpp"
#include "workers/process/child.hpp"
#include "workers/process/programs.hpp"
#include "workers/requests/requests.hpp"
#include "workers/run/output_log.hpp"

namespace tourney::workers {

void WorkerContext::check() const {
  if (!keep_alive()) throw Abandoned();
}

void WorkerContext::pause() const {
  for (int turn = 0; turn < 10; ++turn) {
    check();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

Json WorkerContext::ask(const std::string& verb, const Json& request) {
  const Seconds patience = std::chrono::hours(verb == "learn" ? 24 * 7 : 1);
  for (int tries = 0; tries < max_tries; ++tries) {
    const std::filesystem::path folder = scratch.fresh("work");
    write_file(folder / "request", pack(request));
    OutputLog output;
    const auto report = supervise(
        {{own_program("tourney-work"), verb},
         clean_environment(folder, 1),
         folder,
         patience,
         Seconds(0),
         memory},
        [&](std::string_view piece, Seconds) { output.append(piece); }, keep_alive);
    check();
    // Work that ran out of time while it was paused never had that time.
    if (!report || killed_from_outside(*report) ||
        (report->stop == supervisor::Stop::time && was_paused(*report))) {
      pause();
      continue;
    }
    if (report->stop == supervisor::Stop::memory) {
      throw WorkOutOfMemory(
          fmt::format("{} needs more than {} of memory; run fewer ranks on each host", verb,
                      format_bytes(memory)));
    }
    if (report->stop != supervisor::Stop::none)
      throw WorkFailure(fmt::format("{} needs more than {}", verb, format_duration(patience)));
    const int status = report->wait_status;
    if (status == 0) return unpack(read_file(folder / "answer"));
    if (WIFSIGNALED(status)) {
      throw WorkFailure(fmt::format("{} was {}", verb, describe_wait_status(status)));
    }
    const std::string message(trim(output.text()));
    if (WEXITSTATUS(status) == bad_input_status) throw InputError(message);
    if (WEXITSTATUS(status) == breakdown_status)
      throw WorkFailure(fmt::format("{} failed: {}", verb, message));
    throw std::runtime_error(message);
  }
  throw std::runtime_error(fmt::format("{} was killed from outside {} times", verb, max_tries));
}

}  // namespace tourney::workers
