#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "workers/namespace.hpp"

namespace tourney::workers {

/// Keeps the head and the tail of an output of any length, as a run's stored log.
class OutputLog {
 public:
  /// A solver's banner and settings are at the head. The tail gets more, as it tells how the run
  /// ended.
  static constexpr std::size_t head_size = 16 << 10;
  static constexpr std::size_t tail_size = 48 << 10;

  void append(std::string_view piece);
  /// Returns the output, with one line in place of what was left out.
  [[nodiscard]] std::string text() const;

 private:
  std::string head_;
  std::string tail_;
  std::size_t total_ = 0;
};

}  // namespace tourney::workers
