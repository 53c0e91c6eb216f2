#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include "base/text/input_error.hpp"
#include "base/text/words.hpp"

// This file converts between the values of an enumeration and their names.

namespace tourney::base {

/// Pairs each value of an enumeration with the name that files and users know it by, so that
/// nothing depends on the order in which the values are declared.
template <class Enum>
class EnumNames {
 public:
  /// `what` is the noun for a value in messages, such as "status".
  EnumNames(std::string what, std::initializer_list<std::pair<Enum, const char*>> entries)
      : what_(std::move(what)) {
    for (const auto& [value, name] : entries) {
      values_.push_back(value);
      names_.emplace_back(name);
    }
  }

  [[nodiscard]] const std::vector<std::string>& all() const { return names_; }

  /// Returns the name of `value`. Throws std::out_of_range if the value was not listed.
  [[nodiscard]] const std::string& name(Enum value) const {
    return names_.at(std::ranges::find(values_, value) - values_.begin());
  }

  /// Returns the value called `name` in any letter case. Throws InputError for an unknown name.
  [[nodiscard]] Enum parse(std::string_view name) const {
    const auto found = std::ranges::find(names_, lower_case(name));
    if (found == names_.end()) throw InputError(unknown_word(what_, name, names_));
    return values_[found - names_.begin()];
  }

 private:
  std::string what_;
  std::vector<Enum> values_;
  std::vector<std::string> names_;
};

}  // namespace tourney::base
