#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace tourney::base {

/// Declares an option of a built-in solver or of a learner. This one declaration checks what users
/// write, and gives the option's line in `--help` and its entry in the JSON Schema.
struct OptionSpec {
  std::string name;
  std::string help;
  std::string default_value;
  /// A number must lie from `min` to `max`.
  std::int64_t min = 0;
  std::int64_t max = std::numeric_limits<std::int32_t>::max();
  /// The value must be one of these words. If there are none, it must be a number.
  std::vector<std::string> choices = {};
  /// The number need not be whole if this is set.
  bool fractional = false;

  /// Returns `value` in its standard spelling. Throws InputError if it is not allowed.
  [[nodiscard]] std::string accept(const std::string& value) const;
};

}  // namespace tourney::base
