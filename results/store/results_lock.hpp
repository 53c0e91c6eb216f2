#pragma once

#include <filesystem>

#include "base/text/descriptor.hpp"
#include "results/namespace.hpp"

// A lock file beside the results keeps two processes from writing them at once.

namespace tourney::results {

/// Returns the path of a file that goes with `results`, such as its "journal". Symbolic links are
/// followed, so every name of one results file has the same companions.
std::filesystem::path companion(const std::filesystem::path& results, std::string_view kind);

/// Holds the right to write a results file. The system releases it if its holder dies, so a crash
/// leaves no stale lock.
class ResultsLock {
 public:
  /// Takes the lock. Throws InputError if another process still holds it after a short wait.
  explicit ResultsLock(const std::filesystem::path& results);
  ResultsLock(const ResultsLock&) = delete;
  ResultsLock& operator=(const ResultsLock&) = delete;
  ~ResultsLock();

  /// Returns whether anyone holds the lock, without taking it.
  static bool is_held(const std::filesystem::path& results);

 private:
  std::filesystem::path path_;
  Descriptor file_;
};

}  // namespace tourney::results
