#pragma once

#include <filesystem>

#include "base/text/descriptor.hpp"
#include "results/namespace.hpp"

namespace tourney::results {

/// The file that goes with a results file, such as its "journal". Links are followed, so every
/// name of one results file has the same companions.
std::filesystem::path companion(const std::filesystem::path& results, std::string_view kind);

/// The right to write a results file. The system takes it back if its holder dies.
class ResultsLock {
 public:
  /// Throws InputError if another process holds it.
  explicit ResultsLock(const std::filesystem::path& results);
  ResultsLock(const ResultsLock&) = delete;
  ResultsLock& operator=(const ResultsLock&) = delete;
  ~ResultsLock();

  static bool is_held(const std::filesystem::path& results);

 private:
  std::filesystem::path path_;
  Descriptor file_;
};

}  // namespace tourney::results
