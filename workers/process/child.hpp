#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "workers/namespace.hpp"

namespace tourney::workers {

struct Launch {
  /// The first word is the path of the program.
  std::vector<std::string> command;
  /// NAME=VALUE
  std::vector<std::string> environment;
  /// Empty for ours.
  std::filesystem::path directory;
  /// From the child's descriptor numbers to ours. Standard input is empty, standard output and
  /// error are ours unless named here, and all others are closed.
  std::map<int, int> descriptors;
  /// In a session of its own, it gets no signal from our terminal.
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
  /// Kills it if it is still there.
  ~Child();

  [[nodiscard]] pid_t id() const { return id_; }
  void signal(int number) const;
  /// Its status as from wait(2), once it has ended. If a signal killed it, whatever it had started
  /// is killed too.
  int wait();
  std::optional<int> try_wait();

 private:
  pid_t id_ = -1;
  std::optional<int> status_;
};

/// Kills and reaps every descendant that no Child accounts for.
void kill_orphans();

/// "exit status 3" or "killed by SIGSEGV"
std::string describe_wait_status(int status);

}  // namespace tourney::workers
