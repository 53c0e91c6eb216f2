#include "workers/process/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <system_error>

#include "workers/process/process_tree.hpp"

// This process makes itself a subreaper (see prctl(2)), so the descendants of a child that dies
// become its own children. It keeps a register of the children that it started, and so it can tell
// those orphans from them and kill them.

namespace tourney::workers {
namespace {

/// Lists the children that have an owner. Starting or reaping one takes a shared lock on
/// `changing`, and the search for orphans takes an exclusive one, so that it never meets a child
/// that is not yet listed.
struct Register {
  std::shared_mutex changing;
  std::mutex guard;
  std::set<pid_t> owned;

  /// A shell that became this process may have left it children, such as the `tee` of its output.
  Register() {
    for (const pid_t inherited : children_of(::getpid())) owned.insert(inherited);
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  }
};

Register& child_register() {
  static Register instance;
  return instance;
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// Returns 0 and sets `id`, or returns an errno.
int spawn(const Launch& launch, pid_t& id) {
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  int highest = STDERR_FILENO;
  for (const auto& [theirs, ours] : launch.descriptors) {
    ::posix_spawn_file_actions_adddup2(&actions, ours, theirs);
    highest = std::max(highest, theirs);
  }
  ::posix_spawn_file_actions_addclosefrom_np(&actions, highest + 1);
  if (!launch.directory.empty()) {
    ::posix_spawn_file_actions_addchdir_np(&actions, launch.directory.c_str());
  }

  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t signals;
  ::sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  ::sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);
  ::posix_spawnattr_setflags(&attributes,
                             static_cast<short>(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                                (launch.own_session ? POSIX_SPAWN_SETSID : 0)));
  const int error =
      ::posix_spawn(&id, launch.command.front().c_str(), &actions, &attributes,
                    pointers_to(launch.command).data(), pointers_to(launch.environment).data());
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

Child::Child(const Launch& launch) {
  Register& children = child_register();
  const std::shared_lock changing(children.changing);
  if (const int error = spawn(launch, id_); error != 0) {
    throw std::system_error(error, std::generic_category(),
                            "cannot start " + launch.command.front());
  }
  const std::lock_guard guard(children.guard);
  children.owned.insert(id_);
}

Child::~Child() {
  signal(SIGKILL);
  wait();
}

void Child::signal(int number) const {
  if (!status_) ::kill(id_, number);
}

int Child::wait() {
  siginfo_t ended{};
  while (!try_wait()) ::waitid(P_PID, id_, &ended, WEXITED | WNOWAIT);
  return status_.value_or(0);
}

std::optional<int> Child::try_wait() {
  if (status_) return status_;
  int status = 0;
  {
    Register& children = child_register();
    const std::shared_lock changing(children.changing);
    const std::lock_guard guard(children.guard);
    if (::waitpid(id_, &status, WNOHANG) == 0) return std::nullopt;
    children.owned.erase(id_);
  }
  status_ = status;
  if (WIFSIGNALED(status)) kill_orphans();
  return status_;
}

void kill_orphans() {
  Register& children = child_register();
  const std::unique_lock changing(children.changing);
  while (true) {
    std::vector<pid_t> orphans = children_of(::getpid());
    std::erase_if(orphans, [&](pid_t child) { return children.owned.contains(child); });
    if (orphans.empty()) return;
    for (const pid_t orphan : orphans) {
      for (const pid_t process : descendants_of(orphan)) ::kill(process, SIGKILL);
      ::kill(orphan, SIGKILL);
    }
    for (const pid_t orphan : orphans) ::waitpid(orphan, nullptr, 0);
  }
}

std::string describe_wait_status(int status) {
  if (!WIFSIGNALED(status)) return fmt::format("exit status {}", WEXITSTATUS(status));
  const char* const name = ::sigabbrev_np(WTERMSIG(status));
  return name == nullptr ? fmt::format("killed by signal {}", WTERMSIG(status))
                         : fmt::format("killed by SIG{}", name);
}

}  // namespace tourney::workers
