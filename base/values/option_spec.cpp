#include "base/values/option_spec.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"
#include "base/values/units.hpp"

namespace tourney::base {

std::string OptionSpec::accept(const std::string& value) const {
  if (!choices.empty()) {
    const std::string typed = lower_case(value);
    // YAML has several spellings of true and false. A choice that is spelt like one comes first.
    const bool yes = typed == "yes" || typed == "on" || typed == "1";
    const bool no = typed == "no" || typed == "off" || typed == "0";
    for (const std::string& wanted : {typed, yes ? "true" : no ? "false" : typed}) {
      const auto found = std::ranges::find(choices, wanted, lower_case);
      if (found != choices.end()) return *found;
    }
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
