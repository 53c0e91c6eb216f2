#pragma once

#include <filesystem>

#include "base/text/descriptor.hpp"
#include "workers/namespace.hpp"

// Runs work in scratch folders. The owner of a folder holds a lock on it, which the kernel drops
// when the owner dies, so a folder that can be locked has been left behind.

namespace tourney::workers {

/// Owns a private folder under TMPDIR, which is made at its first use and removed with this object.
/// If the process is killed, the next `sweep_scratch` on that host removes the folder.
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  /// Returns an empty folder of that name inside this one, and removes whatever had the name. It
  /// throws std::system_error if the folder cannot be made.
  [[nodiscard]] std::filesystem::path fresh(const char* name);

 private:
  void claim();

  std::filesystem::path path_;
  Descriptor lock_;
};

/// Removes this user's scratch folders whose owners are dead.
void sweep_scratch();

}  // namespace tourney::workers
