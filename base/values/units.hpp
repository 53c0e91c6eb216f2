#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

// Times and sizes have types of their own, so that they cannot be mixed up. This file reads and
// writes them as people do.

namespace tourney::base {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
/// This stands for a number that is not known. It is NaN, so every ordered comparison with it is
/// false, and much code relies on that.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

using Seconds = std::chrono::duration<double>;

/// Measures the wall time since its construction, on a clock that never jumps.
class Stopwatch {
 public:
  [[nodiscard]] Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

struct Bytes {
  std::int64_t count = 0;
  friend std::strong_ordering operator<=>(Bytes, Bytes) = default;
};

/// Parses a time such as "90", "1.5h", "1h 30m", "500ms" or "01:30:00". A bare number is seconds.
/// Returns nothing if the text is not a time from a millisecond to ten years.
std::optional<Seconds> parse_duration(std::string_view text);
/// Parses a size such as "4G", "512 MB" or "1.5GiB", or returns nothing. Every unit is a power of
/// 1024, and a bare number is bytes.
std::optional<Bytes> parse_bytes(std::string_view text);

/// Rounds a time for people, as in "1.25s", "2m05s" or "1h30m".
std::string format_duration(Seconds duration);
/// Rounds a size for people, as in "512M" or "1.5G".
std::string format_bytes(Bytes bytes);

}  // namespace tourney::base
