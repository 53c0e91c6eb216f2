#include "workers/process/supervision.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <ctime>
#include <system_error>
#include <utility>

#include "base/text/descriptor.hpp"
#include "workers/process/child.hpp"
#include "workers/process/programs.hpp"

// Two channels lead to the supervisor. A pipe carries the command's output, which is timed as it
// arrives. A socket carries caps to the supervisor and its report back; shutting the socket tells
// it to kill the command.

namespace tourney::workers {
namespace {

/// This keeps the promise of how often a KeepAlive is called.
constexpr int poll_milliseconds = 50;
/// An overdue supervisor is killed after this many polls with no output, which take 10 s.
constexpr int max_quiet_turns_overdue = 200;
/// It is killed this long after it was due even if output keeps coming.
constexpr Seconds max_overdue{300};
/// One read empties a pipe of Linux's default size.
constexpr std::size_t pipe_capacity = 1 << 16;
/// A shell whose child dies of a signal exits with this plus the signal's number.
constexpr int shell_signal_offset = 128;

struct Ends {
  Descriptor ours;
  Descriptor theirs;
};

Ends own_ends(int result, const std::array<int, 2>& numbers) {
  if (result != 0) throw_errno("cannot make a pipe");
  return {{numbers[0], "a pipe"}, {numbers[1], "a pipe"}};
}

/// Records the stretches in which this thread was stopped while a program's output waited for it.
/// The program may have been blocked by that, and what it printed is timed too late.
class Stalls {
 public:
  /// This must be called after each wait for output.
  void note(Seconds now, bool output_waiting) {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    const Seconds worked =
        std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
    const Seconds away = now - last_ - (worked - std::exchange(worked_, worked));
    if (output_waiting && away.count() > supervisor::shortest_pause_seconds)
      stalls_.emplace_back(now - away, now);
    last_ = now;
  }

  /// Returns the total length of the stalls up to `end`.
  [[nodiscard]] Seconds before(Seconds end) const {
    Seconds total{0};
    for (const auto& [from, to] : stalls_) total += std::min(to, end) - std::min(from, end);
    return total;
  }

 private:
  Seconds last_{0};
  Seconds worked_{0};
  std::vector<std::pair<Seconds, Seconds>> stalls_;
};

Launch supervisor_launch(const Supervision& supervision, const Ends& output, const Ends& control) {
  Launch launch{
      {own_program("tourney-supervise"), fmt::format("{}", supervision.interrupt_after.count()),
       fmt::format("{}", supervision.grace.count()), std::to_string(supervision.memory.count)},
      supervision.environment,
      supervision.directory,
      {{STDOUT_FILENO, output.theirs.number()},
       {STDERR_FILENO, output.theirs.number()},
       {supervisor::socket_number, control.theirs.number()}}};
  launch.command.insert(launch.command.end(), supervision.command.begin(),
                        supervision.command.end());
  return launch;
}

}  // namespace

std::optional<supervisor::Report> supervise(const Supervision& supervision, const OutputSink& sink,
                                            const KeepAlive& keep_alive) {
  std::array<int, 2> numbers{};
  Ends output = own_ends(::pipe2(numbers.data(), O_CLOEXEC), numbers);
  Ends control =
      own_ends(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, numbers.data()), numbers);
  ::fcntl(output.ours.number(), F_SETFL, O_NONBLOCK);
  Child child(supervisor_launch(supervision, output, control));
  const Stopwatch clock;
  output.theirs = {};
  control.theirs = {};

  std::array<char, pipe_capacity> buffer;
  const auto pass_output = [&] {
    const ssize_t count = ::read(output.ours.number(), buffer.data(), buffer.size());
    if (count > 0) sink({buffer.data(), static_cast<std::size_t>(count)}, clock.elapsed());
    if (count == 0) output.ours = {};
    return count > 0;
  };
  // A supervisor that is this late has been frozen. The wait is counted in turns of the loop too,
  // so that a job which the batch system suspended as a whole is not taken for one.
  const Seconds overdue = supervision.interrupt_after + supervision.grace;
  int quiet_turns_overdue = 0;
  Stalls stalls;
  stalls.note(Seconds(0), false);
  for (double cap = infinity;;) {
    if (supervision.cap && supervision.cap().count() != cap) {
      cap = supervision.cap().count();
      ::send(control.ours.number(), &cap, sizeof cap, MSG_NOSIGNAL | MSG_DONTWAIT);
    }
    std::array<pollfd, 2> sources{
        {{output.ours.number(), POLLIN, 0}, {control.ours.number(), POLLIN, 0}}};
    const bool quiet = ::poll(sources.data(), sources.size(), poll_milliseconds) == 0;
    stalls.note(clock.elapsed(), (sources[0].revents & POLLIN) != 0);
    if (sources[0].revents != 0) pass_output();
    if (sources[1].revents != 0) break;
    if (!keep_alive()) ::shutdown(control.ours.number(), SHUT_WR);
    if (quiet && clock.elapsed() > overdue && ++quiet_turns_overdue > max_quiet_turns_overdue)
      child.signal(SIGKILL);
    if (clock.elapsed() > overdue + max_overdue) child.signal(SIGKILL);
  }

  supervisor::Report report;
  const bool reported =
      ::recv(control.ours.number(), &report, sizeof report, MSG_WAITALL) == sizeof report;
  child.wait();
  while (output.ours && pass_output()) {
  }
  if (!reported) return std::nullopt;
  if (report.start_error != 0) {
    throw std::system_error(report.start_error, std::generic_category(),
                            "cannot start " + supervision.command.front());
  }
  report.paused_seconds =
      std::max(report.paused_seconds, stalls.before(Seconds(report.wall_seconds)).count());
  return report;
}

bool was_paused(const supervisor::Report& report) {
  // Times vary by more than a hundredth anyway, and a long run is dear to repeat.
  constexpr double harmless_share = 0.01;
  constexpr double harmless_seconds = 0.2;
  return report.paused_seconds > std::max(harmless_seconds, harmless_share * report.wall_seconds);
}

bool killed_from_outside(const supervisor::Report& report) {
  if (report.stop != supervisor::Stop::none) return report.stop == supervisor::Stop::abandoned;
  const int status = report.wait_status;
  const int number =
      WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - shell_signal_offset;
  return number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP ||
         number == SIGUSR1;
}

bool exited_normally(const supervisor::Report& report, const std::vector<int>& statuses) {
  return WIFEXITED(report.wait_status) &&
         std::ranges::count(statuses, WEXITSTATUS(report.wait_status)) > 0;
}

}  // namespace tourney::workers
