#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/values/units.hpp"
#include "workers/process/supervisor/protocol.hpp"

namespace tourney::workers {

struct Supervision {
  /// The first word is the path of the program.
  std::vector<std::string> command;
  std::vector<std::string> environment;
  std::filesystem::path directory;
  Seconds interrupt_after{0};
  Seconds grace{0};
  Bytes memory;
  /// If set, it is asked again and again for an earlier time to interrupt at.
  std::function<Seconds()> cap = {};
};

/// Called at least every 50 ms while work goes on. False gives the work up.
using KeepAlive = std::function<bool()>;

/// Takes a piece of standard output and error, and the time since the start.
using OutputSink = std::function<void(std::string_view, Seconds)>;

/// Runs a command under the supervisor. None of its processes is left when this returns. The result
/// is empty if the supervisor was killed. Throws std::system_error if the command cannot start.
std::optional<supervisor::Report> supervise(const Supervision& supervision, const OutputSink& sink,
                                            const KeepAlive& keep_alive);

/// Whether the command ended by a signal from outside the campaign, or the way a shell does whose
/// child got one. That says nothing about the command.
bool killed_from_outside(const supervisor::Report& report);

/// Whether the command was paused for long enough to spoil its time, as by Ctrl-Z or a batch
/// system.
bool was_paused(const supervisor::Report& report);

/// Whether the command exited by itself with one of these statuses.
bool exited_normally(const supervisor::Report& report, const std::vector<int>& statuses);

}  // namespace tourney::workers
