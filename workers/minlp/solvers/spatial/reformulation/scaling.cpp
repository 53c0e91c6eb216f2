#include "workers/minlp/solvers/spatial/reformulation/scaling.hpp"

#include <algorithm>
#include <cmath>

#include "workers/minlp/solvers/spatial/reformulation/affine.hpp"

// Rescales variables and rows, because the tolerances of Clp and Ipopt are absolute. Only the
// model's variables and the sums have a unit to choose: those of products, quotients and powers
// follow, so that their definitions stay the same. Chosen units are powers of two, which lose no
// digits.
//
// Sizes and units are in bits here, that is, they are logarithms to base two.

namespace tourney::workers::minlp {
namespace {

/// Below this, an absolute tolerance of 1e-6 is more than the usual gap.
constexpr double smallest_size = -7;
/// Above this, rounding errors come near the LP solver's tolerances.
constexpr double largest_size = 20;
/// A row may be larger than that, as a big M makes it, since the LP solver scales rows itself.
constexpr double largest_row_size = 40;
/// Derived bounds that are smaller stand for zero but for rounding, so the declared ones give the
/// size.
constexpr double min_derived_magnitude = 1e-10;
/// Keeps units and their quotients far from overflow.
constexpr double farthest_unit = 400;
/// A larger misfit, such as that of a big M or a loose bound, pulls no harder: Huber's loss.
constexpr double usual_misfit = 4;
/// The fit ends once no unit moves by more bits than this, or after so many entries were visited.
constexpr double settled_step = 0.002;
constexpr std::size_t fitting_budget = 300'000;
/// Longer products are left as they are.
constexpr std::size_t max_factors = 32;

double bits_of(double number) { return std::log2(std::abs(number)); }

/// The unit of a product, quotient or power follows from those of its operands.
double derived_unit(const Definition& definition, const std::vector<double>& units) {
  const double left = units[definition.left()];
  switch (definition.operation) {
    case Operation::product: return left + units[definition.right()];
    case Operation::quotient: return left - units[definition.right()];
    default: return definition.curve.exponent * left;
  }
}

/// Marks the variables that must keep their unit, since a change would alter what they mean.
std::vector<bool> pinned_in(const Reformulation& problem, const Model& model) {
  std::vector<bool> pinned = problem.integer;
  pinned[problem.objective] = true;
  for (const OrderedSet& set : model.ordered_sets) {
    for (const Index member : set.members) pinned[member] = true;
  }
  for (Index variable = problem.size(); variable-- > 0;) {
    const Definition& definition = problem.definitions[variable];
    if (variable < problem.originals && model.variables[variable].semicontinuous) {
      pinned[variable] = true;
    }
    if (definition.operation == Operation::curve && !definition.curve.is_power()) {
      pinned[variable] = true;
    }
    if (!pinned[variable] || !definition.nonlinear()) continue;
    for (const Term& operand : definition.terms) pinned[operand.variable] = true;
  }
  return pinned;
}

/// This lists, for each variable, the model's variables and the sums that it is a monomial of, with
/// their exponents. Pinned ones are left out.
using Factors = std::vector<std::vector<Term>>;

Factors factors_in(const Reformulation& problem, const std::vector<bool>& pinned) {
  Factors factors(problem.size());
  for (Index variable = 0; variable < problem.size(); ++variable) {
    const Definition& definition = problem.definitions[variable];
    if (pinned[variable]) continue;
    if (!definition.nonlinear()) {
      factors[variable] = {{variable, 1}};
      continue;
    }
    Affine exponents;
    const bool power = definition.operation == Operation::curve;
    exponents.add({factors[definition.left()]}, power ? definition.curve.exponent : 1);
    if (!power) {
      exponents.add({factors[definition.right()]},
                    definition.operation == Operation::product ? 1 : -1);
    }
    exponents.normalise();
    if (exponents.terms.size() <= max_factors) factors[variable] = std::move(exponents.terms);
  }
  return factors;
}

/// Returns the units in which the terms of each sum are most nearly as large as the sum's own unit,
/// and each bound as its variable's. This is the least-squares scaling of Curtis and Reid (1972),
/// carried over to monomials, made robust, and solved by coordinate descent.
std::vector<double> fitted_units(const Reformulation& problem, const Factors& factors,
                                 const std::vector<bool>& pinned) {
  // A misfit is the size of a term less that of its sum. `parts` lists the misfits that each unit
  // enters.
  std::vector<double> misfits;
  std::vector<std::vector<Term>> parts(problem.size());
  std::size_t entries = 1;
  const auto add_misfit = [&](Index of, double number, const std::vector<Term>& monomial) {
    if (number == 0 || std::isinf(number)) return;
    const auto index = static_cast<Index>(misfits.size());
    misfits.push_back(bits_of(number));
    if (!pinned[of] || of == problem.objective) parts[of].push_back({index, -1});
    for (const auto [factor, exponent] : monomial) parts[factor].push_back({index, exponent});
    entries += 1 + monomial.size();
  };
  for (Index variable = 0; variable < problem.size(); ++variable) {
    const Definition& sum = problem.definitions[variable];
    if (sum.nonlinear()) continue;
    for (const Term& term : sum.terms) {
      add_misfit(variable, term.coefficient, factors[term.variable]);
    }
    if (variable == problem.objective) continue;
    add_misfit(variable,
               variable < problem.originals ? problem.box[variable].magnitude() : sum.constant, {});
  }
  for (const auto& [variable, range, locked, implied] : problem.restrictions) {
    const double end = std::isinf(range.upper) ? range.lower : range.upper;
    if (problem.definitions[variable].operation == Operation::sum) add_misfit(variable, end, {});
  }

  std::vector<double> units(problem.size());
  double largest_step = infinity;
  for (std::size_t spent = 0; largest_step > settled_step && spent < fitting_budget;
       spent += entries) {
    largest_step = 0;
    for (Index variable = problem.size(); variable-- > 0;) {
      double slope = 0;
      double curvature = 0;
      for (const auto [index, rate] : parts[variable]) {
        const double weight = 1 / std::max(usual_misfit, std::abs(misfits[index]));
        slope += weight * rate * misfits[index];
        curvature += weight * rate * rate;
      }
      const double step = curvature > 0 ? -slope / curvature : 0;
      units[variable] += step;
      largest_step = std::max(largest_step, std::abs(step));
      for (const auto [index, rate] : parts[variable]) misfits[index] += rate * step;
    }
  }
  return units;
}

/// Returns the highest degree of a monomial that each variable is a factor of. It is zero for a sum
/// that is only a row.
std::vector<double> degrees_in(const Reformulation& problem, const Factors& factors) {
  std::vector<double> degrees(problem.size());
  for (const Definition& definition : problem.definitions) {
    for (const Term& term : definition.terms) {
      double degree = 0;
      for (const Term& factor : factors[term.variable]) degree += std::abs(factor.coefficient);
      for (const Term& factor : factors[term.variable]) {
        degrees[factor.variable] = std::max(degrees[factor.variable], degree);
      }
    }
  }
  return degrees;
}

/// Returns the size of the largest number in a sum, in the units of its terms.
double size_of_sum(const Definition& sum, const std::vector<double>& units) {
  double size = bits_of(sum.constant);
  for (const Term& term : sum.terms) {
    size = std::max(size, bits_of(term.coefficient) + units[term.variable]);
  }
  return size;
}

double size_of_variable(Interval range, const Variable& declared) {
  if (range.magnitude() < min_derived_magnitude) range = {declared.lower, declared.upper};
  return bits_of(range.magnitude());
}

/// A small variable takes its size as its unit. A large one is rescaled only if the coefficients
/// agree, since bounds are often loose.
std::vector<double> chosen_units(const Reformulation& problem, const Model& model) {
  const std::vector<bool> pinned = pinned_in(problem, model);
  const Factors factors = factors_in(problem, pinned);
  const std::vector<double> fitted = fitted_units(problem, factors, pinned);
  const std::vector<double> degrees = degrees_in(problem, factors);
  std::vector<double> units(problem.size());
  for (Index variable = 0; variable < problem.size(); ++variable) {
    const Definition& definition = problem.definitions[variable];
    if (pinned[variable]) continue;
    if (definition.nonlinear()) {
      units[variable] = derived_unit(definition, units);
      continue;
    }
    const bool original = variable < problem.originals;
    const double size = original
                            ? size_of_variable(problem.box[variable], model.variables[variable])
                            : size_of_sum(definition, units);
    const double large = std::min(fitted[variable], bits_of(problem.box[variable].magnitude()));
    if (std::isfinite(size) && size * std::max(1.0, degrees[variable]) < smallest_size) {
      units[variable] = std::ceil(size);
    } else if (large * degrees[variable] > largest_size) {
      units[variable] = std::round(large);
    } else if (!original && size > largest_row_size) {
      units[variable] = std::round(size - largest_size);
    }
  }
  return units;
}

/// Expresses a range in a unit. A unit that is no power of two is rounded, so the range is widened.
Interval measured(Interval range, double unit) {
  if (unit == 0 || range.empty()) return range;
  range = range / std::exp2(unit);
  return unit == std::round(unit) ? range : range * Interval{1 - data_error, 1 + data_error};
}

}  // namespace

Reformulation in_natural_units(Reformulation problem, const Model& model) {
  const std::vector<double> units = chosen_units(problem, model);
  if (std::ranges::any_of(units, [](double unit) { return !(std::abs(unit) < farthest_unit); })) {
    return problem;
  }
  for (Index variable = 0; variable < problem.size(); ++variable) {
    Definition& definition = problem.definitions[variable];
    const double unit = std::exp2(units[variable]);
    problem.box[variable] = measured(problem.box[variable], units[variable]);
    if (variable < problem.originals) problem.units[variable] = unit;
    if (definition.operation != Operation::sum) continue;
    definition.constant /= unit;
    for (Term& term : definition.terms) term.coefficient *= std::exp2(units[term.variable]) / unit;
  }
  for (auto& [variable, range, locked, implied] : problem.restrictions) {
    range = measured(range, units[variable]);
    locked = measured(locked, units[variable]);
  }
  return problem;
}

}  // namespace tourney::workers::minlp
