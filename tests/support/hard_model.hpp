#pragma once

#include <fmt/format.h>

#include <string>

namespace tourney::testing {

/// Returns a model that spreads this many points over a square. A solution is found at once, but
/// from about 15 points on no solver proves one optimal in minutes. It has one variable more than
/// it has coordinates.
inline std::string hard_model(int points) {
  std::string text = "var d >= 0; maximize z: d;\n";
  for (int point = 0; point < points; ++point) {
    text += fmt::format("var x{0} >= 0, <= 1; var y{0} >= 0, <= 1;\n", point);
    for (int other = 0; other < point; ++other)
      text += fmt::format("s.t. c{0}_{1}: (x{0} - x{1})^2 + (y{0} - y{1})^2 >= d;\n", point, other);
  }
  return text;
}

}  // namespace tourney::testing
