#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace tourney::base {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
/// A number that is not known.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

using Seconds = std::chrono::duration<double>;

/// Wall time since construction, on a clock that never jumps.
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

/// "90", "1.5h", "1h 30m", "500ms" or "01:30:00". A bare number is seconds. It must be from
/// a millisecond to ten years.
std::optional<Seconds> parse_duration(std::string_view text);
/// "4G", "512 MB" or "1.5GiB"; every unit is a power of 1024. A bare number is bytes.
std::optional<Bytes> parse_bytes(std::string_view text);

/// Rounded, for people.
std::string format_duration(Seconds duration);
std::string format_bytes(Bytes bytes);

}  // namespace tourney::base
