#pragma once

#include <fmt/format.h>

#include <ostream>
#include <utility>

#include "base/tables/print.hpp"
#include "results/namespace.hpp"

namespace tourney::results {

/// Prints a line of the summary. Control characters in users' names are made visible.
template <class... Arguments>
void say(std::ostream& out, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  out << printable(fmt::format(format, std::forward<Arguments>(arguments)...)) << '\n';
}

}  // namespace tourney::results
