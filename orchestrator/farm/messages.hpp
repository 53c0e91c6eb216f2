#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "orchestrator/farm/scheduler.hpp"
#include "workers/requests/requests.hpp"
#include "workers/run/run_task.hpp"

// Workers ask and the coordinator answers, with one message in flight for each worker. With more,
// Open MPI can hang the coordinator when a worker dies.

namespace tourney::orchestrator {

using Task = std::variant<InspectRequest, RunTask, LearnRequest, RecheckRequest>;

/// Why a task could not be done.
using TaskError = std::string;
using Outcome =
    std::variant<TaskError, std::vector<Inspection>, FinishedRun, LearnAnswer, std::vector<Check>>;

struct WorkerInfo {
  Host host;
  /// The numbers of the cores it may run on.
  std::vector<int> cores;
};

struct Request {
  WorkerId worker = 0;
  /// In its first request alone.
  std::vector<WorkerInfo> worker_info;
  std::vector<std::pair<TaskId, Outcome>> outcomes;
  std::vector<TaskId> handed_back;
  /// Zero from a busy worker, which only renews its lease.
  std::size_t wanted = 0;
  /// Its last request, which gets no reply.
  bool leaving = false;
};

struct Reply {
  std::vector<std::pair<TaskId, Task>> tasks;
  bool dismissed = false;
  /// How long each task that the worker holds may run.
  std::map<TaskId, Seconds> caps = {};
};

std::string encode(const Request& request);
std::string encode(const Reply& reply);
Request decode_request(std::string_view bytes);
Reply decode_reply(std::string_view bytes);

/// A worker's end of a transport.
class Link {
 public:
  virtual ~Link() = default;
  /// Does not wait. Only after the reply to the last request.
  virtual void send(Request request) = 0;
  /// Waits for at most `patience`, without spinning.
  virtual std::optional<Reply> receive(Seconds patience) = 0;
};

/// The coordinator's end of a transport. Neither call waits for a worker, which may be dead.
class Hub {
 public:
  virtual ~Hub() = default;
  virtual std::optional<Request> receive(Seconds patience) = 0;
  virtual void reply(WorkerId worker, Reply reply) = 0;
};

}  // namespace tourney::orchestrator
