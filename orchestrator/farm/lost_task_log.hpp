#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <unordered_map>

#include "base/text/descriptor.hpp"
#include "base/values/digest.hpp"
#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

/// A LostTaskLog counts, across the restarts of one `tourney launch`, how often each task was lost
/// with its worker. The coordinator dies with worker 0, so that one's tasks are charged in advance
/// and cleared when they end.
class LostTaskLog {
 public:
  /// Keeps no count: without `launch`, nothing restarts a campaign for ever, and a job killed as a
  /// whole is no fault of its runs.
  LostTaskLog() = default;
  /// Opens or creates the log that goes with a results file, and reads the counts so far.
  explicit LostTaskLog(const std::filesystem::path& results);

  /// Forgets the counts.
  static void reset(const std::filesystem::path& results);

  [[nodiscard]] bool enabled() const { return static_cast<bool>(file_); }
  /// Returns how often the task was lost in earlier starts.
  [[nodiscard]] std::uint8_t losses(const std::string& label) const;
  /// Adds one loss to the task's count, which `clear` takes away again.
  void charge(const std::string& label) const { append('+', label); }
  void clear(const std::string& label) const { append('-', label); }

 private:
  void append(char sign, const std::string& label) const;

  Descriptor file_;
  std::unordered_map<std::string, int> losses_;
};

}  // namespace tourney::orchestrator
