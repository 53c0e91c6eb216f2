#pragma once

#include <string>

#include "tests/workers/minlp/solvers/spatial/random_inputs.hpp"

// Small random models with the structures that the families of cuts look for.

namespace tourney::workers::minlp {

/// Binaries switch continuous variables on, which have nonlinear costs and must meet a demand.
inline std::string on_off_model(RandomInputs& inputs) {
  constexpr std::array costs{"x{0}^2", "sqrt(x{0})",     "exp(x{0})",         "x{0}*y",
                             "x{0}^3", "-log(x{0} + 1)", "sqrt(x{0}^2 + y^2)"};
  std::string text = "var y >= 0, <= 1;";
  std::string objective = "minimize z: y";
  for (int unit = 1; unit <= 3; ++unit) {
    const std::string on =
        fmt::format(fmt::runtime(inputs.below(3) == 0 ? "(1 - b{})" : "b{}"), unit);
    text += fmt::format(
        "var b{0} binary; var x{0} >= 0, <= 2; s.t. u{0}: x{0} <= {1}*{2}; s.t. l{0}: x{0} >= "
        "{3}*{2};\n",
        unit, inputs.between(3, 12) / 4.0, on, inputs.between(0, 2) / 4.0);
    objective += fmt::format(" + {}*{} + {}*({})", inputs.between(1, 6), on, inputs.between(1, 4),
                             fmt::format(fmt::runtime(costs.at(inputs.below(costs.size()))), unit));
  }
  return text + objective +
         fmt::format("; s.t. demand: x1 + x2 + x3 + y >= {};", inputs.between(5, 10) / 4.0);
}

/// One of three alternatives is chosen, each with its own big-M constraints.
inline std::string disjunctive_model(RandomInputs& inputs) {
  std::string text =
      "var x >= 0, <= 3; var y >= -1, <= 2; var b1 binary; var b2 binary; var b3 binary;";
  for (int choice = 1; choice <= 3; ++choice) {
    text += fmt::format(
        "s.t. x{0}: x <= {1} + 9*(1 - b{0}); s.t. y{0}: y >= {2} - 9*(1 - b{0}); s.t. m{0}: x - y "
        "<= {3} + 9*(1 - b{0});\n",
        choice, inputs.between(0, 10) / 4.0, inputs.between(-3, 6) / 4.0,
        inputs.between(0, 8) / 4.0);
  }
  return text +
         fmt::format(
             "s.t. one: b1 + b2 + b3 {} 1; minimize z: y - 2*x + ({})*b1 + ({})*b2 + ({})*b3;",
             inputs.below(2) == 0 ? "=" : "<=", inputs.between(-6, 1), inputs.between(-6, 1),
             inputs.between(-6, 1));
}

/// Binaries exclude each other in pairs, and share a knapsack.
inline std::string packing_model(RandomInputs& inputs) {
  std::string text;
  std::string objective = "maximize z: 0";
  std::string weight = "s.t. room: 0";
  for (int item = 1; item <= 7; ++item) {
    text += fmt::format("var b{} binary;", item);
    objective += fmt::format(" + {}*b{}", inputs.between(3, 7), item);
    weight += fmt::format(" + {}*b{}", inputs.between(2, 9), item);
    for (int other = 1; other < item; ++other) {
      if (inputs.below(2) == 0)
        text += fmt::format(
            "s.t. c{0}_{1}: b{0} {2};\n", item, other,
            fmt::format(fmt::runtime(inputs.below(5) == 0 ? "<= b{}" : "+ b{} <= 1"), other));
    }
  }
  return text + objective + "; " + weight + fmt::format(" <= {};", inputs.between(12, 25));
}

/// An indefinite quadratic of integers and continuous variables has a linear constraint.
inline std::string quadratic_model(RandomInputs& inputs) {
  std::string text;
  std::string objective = "minimize z: 0";
  std::string row = "s.t. c: 0";
  const int integers = inputs.between(1, 5);
  for (int first = 1; first <= 5; ++first) {
    const int lower = inputs.between(-1, 1);
    text += fmt::format("var x{} >= {}, <= {}{};", first, lower, lower + 1,
                        first <= integers ? ", integer" : "");
    row += fmt::format(" + ({})*x{}", inputs.between(-2, 4), first);
    objective += fmt::format(" + ({})*x{}", inputs.between(-5, 5), first);
    for (int second = 1; second <= first; ++second) {
      if (inputs.below(6) > 0)
        objective += fmt::format(" + ({})*x{}*x{}", inputs.between(-5, 9), first, second);
    }
  }
  return text + objective + "; " + row +
         fmt::format(" {} {};", inputs.below(3) == 0 ? "=" : "<=", inputs.between(1, 6));
}

inline constexpr std::array structured_models{on_off_model, disjunctive_model, packing_model,
                                              quadratic_model};

}  // namespace tourney::workers::minlp
