#pragma once

#include <filesystem>

#include "base/text/descriptor.hpp"
#include "workers/namespace.hpp"

namespace tourney::workers {

/// A private folder under TMPDIR that goes with its owner. If the owner is killed, the next
/// `sweep_scratch` on that host removes it.
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  /// An empty folder inside this one; whatever had that name is removed.
  [[nodiscard]] std::filesystem::path fresh(const char* name);

 private:
  void claim();

  std::filesystem::path path_;
  Descriptor lock_;
};

/// Removes this user's scratch folders whose owners are dead.
void sweep_scratch();

}  // namespace tourney::workers
