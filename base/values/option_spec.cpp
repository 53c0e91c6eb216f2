#include "base/values/option_spec.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"
#include "base/values/units.hpp"

namespace tourney::base {

std::string OptionSpec::accept(const std::string& value) const {
  if (!choices.empty()) {
    std::string choice = lower_case(value);
    if (choice == "yes" || choice == "on" || choice == "1") choice = "true";
    if (choice == "no" || choice == "off" || choice == "0") choice = "false";
    if (std::ranges::find(choices, choice) != choices.end()) return choice;
    throw InputError(unknown_word("value", value, choices, " for " + name));
  }
  if (fractional) {
    const double real = parse_number(value).value_or(missing);
    if (real >= static_cast<double>(min) && real <= static_cast<double>(max)) {
      return fmt::format("{}", real);
    }
    throw InputError(
        fmt::format("{} must be a number from {} to {}, not {}", name, min, max, excerpt(value)));
  }
  // A default such as "all" stands for no limit.
  if (lower_case(value) == default_value) return default_value;
  const auto number = parse_integer(value);
  if (!number || *number < min || *number > max) {
    const bool open = max == std::numeric_limits<std::int32_t>::max();
    throw InputError(fmt::format("{} must be a whole number from {}{}, not {}", name, min,
                                 open ? "" : fmt::format(" to {}", max), excerpt(value)));
  }
  return std::to_string(*number);
}

}  // namespace tourney::base
