#include "base/values/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "base/text/words.hpp"

namespace tourney::base {
namespace {

/// A size up to this converts safely to a signed 64-bit integer.
constexpr double max_bytes = 0x1p62;
/// From this many seconds up, three digits would print as "60s".
constexpr double rounds_to_a_minute = 59.95;

struct Quantity {
  double amount = 0;
  std::string unit;
};

/// Removes a number that is finite and not negative, and the letters after it, from `text`.
std::optional<Quantity> take_quantity(std::string_view& text) {
  Quantity quantity;
  const auto number = std::from_chars(text.data(), text.data() + text.size(), quantity.amount);
  if (number.ec != std::errc{} || !std::isfinite(quantity.amount) || quantity.amount < 0) {
    return std::nullopt;
  }
  text = trim(text.substr(number.ptr - text.data()));
  const std::size_t end = std::min(text.find_first_of("0123456789 "), text.size());
  quantity.unit = lower_case(text.substr(0, end));
  text = trim(text.substr(end));
  return quantity;
}

std::optional<Seconds> parse_clock_time(const std::vector<std::string_view>& parts) {
  if (parts.size() != 3) return std::nullopt;  // 1:30 could be minutes or hours.
  double seconds = 0;
  for (const std::string_view part : parts) {
    const auto value = parse_integer(part);
    if (!value || *value < 0) return std::nullopt;
    seconds = 60 * seconds + static_cast<double>(*value);
  }
  return Seconds(seconds);
}

std::optional<Seconds> parse_with_units(std::string_view text) {
  static const std::map<std::string, double> units{
      {"ms", 1e-3},    {"s", 1},       {"sec", 1},     {"secs", 1},    {"second", 1},
      {"seconds", 1},  {"m", 60},      {"min", 60},    {"mins", 60},   {"minute", 60},
      {"minutes", 60}, {"h", 3600},    {"hr", 3600},   {"hour", 3600}, {"hours", 3600},
      {"d", 86400},    {"day", 86400}, {"days", 86400}};
  Seconds total{0};
  for (bool first = true; first || !text.empty(); first = false) {
    const auto quantity = take_quantity(text);
    if (!quantity) return std::nullopt;
    const bool bare = first && text.empty() && quantity->unit.empty();
    const auto unit = units.find(bare ? "s" : quantity->unit);
    if (unit == units.end()) return std::nullopt;
    total += Seconds(quantity->amount * unit->second);
  }
  return total;
}

}  // namespace

std::optional<Seconds> parse_duration(std::string_view text) {
  const auto duration = text.find(':') == std::string_view::npos
                            ? parse_with_units(trim(text))
                            : parse_clock_time(split_cells(text, ':'));
  if (!duration || *duration < Seconds(1e-3) || *duration > std::chrono::years(10)) {
    return std::nullopt;
  }
  return duration;
}

std::optional<Bytes> parse_bytes(std::string_view text) {
  text = trim(text);
  const auto quantity = take_quantity(text);
  if (!quantity || !text.empty()) return std::nullopt;
  double count = quantity->amount;
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    const std::string& unit = quantity->unit;
    if (unit == prefix || unit == prefix + "b" || unit == prefix + "ib") {
      if (count > max_bytes) return std::nullopt;
      return Bytes{static_cast<std::int64_t>(count)};
    }
    count *= 1024;
  }
  return std::nullopt;
}

std::string format_duration(Seconds duration) {
  if (duration.count() < rounds_to_a_minute) return fmt::format("{:.3g}s", duration.count());
  const std::int64_t seconds = std::llround(duration.count());
  if (seconds < 3600) return fmt::format("{}m{:02}s", seconds / 60, seconds % 60);
  return fmt::format("{}h{:02}m", seconds / 3600, seconds / 60 % 60);
}

std::string format_bytes(Bytes bytes) {
  const double mebibytes = static_cast<double>(bytes.count) / (1 << 20);
  return mebibytes < 1024 ? fmt::format("{:.4g}M", mebibytes)
                          : fmt::format("{:.4g}G", mebibytes / 1024);
}

}  // namespace tourney::base
