#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "workers/namespace.hpp"

// This file starts child processes, and sees to it that none outlives its owner.

namespace tourney::workers {

/// A Launch says how to start a child process.
struct Launch {
  /// The first word is the path of the program.
  std::vector<std::string> command;
  /// Each entry is NAME=VALUE. The child inherits no other variable.
  std::vector<std::string> environment;
  /// The child starts in this folder, or in ours if it is empty.
  std::filesystem::path directory;
  /// This maps the child's descriptor numbers to ours. Standard input is empty, standard output and
  /// error are ours unless named here, and all others are closed.
  std::map<int, int> descriptors;
  /// A child in a session of its own gets no signal from our terminal.
  bool own_session = true;
};

/// Owns a child process, which starts with default signal handling. Every child of this process
/// must be one of these: any other is taken for the orphan of one that was killed.
class Child {
 public:
  /// Throws std::system_error if it cannot start.
  explicit Child(const Launch& launch);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  /// Kills the child if it is still there, and waits for it.
  ~Child();

  [[nodiscard]] pid_t id() const { return id_; }
  /// Sends a signal, unless the child has already been waited for.
  void signal(int number) const;
  /// Waits for the child to end, and returns its status as wait(2) gives it. If a signal killed it,
  /// whatever it had started is killed too.
  int wait();
  /// Does the same as `wait` if the child has ended, and otherwise returns nothing at once.
  std::optional<int> try_wait();

 private:
  pid_t id_ = -1;
  std::optional<int> status_;
};

/// Kills and reaps every descendant that no Child accounts for.
void kill_orphans();

/// Returns a phrase such as "exit status 3" or "killed by SIGSEGV".
std::string describe_wait_status(int status);

}  // namespace tourney::workers
