#include "workers/minlp/solvers/spatial/simplex/scaled_program.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

// The columns get geometric scaling (Tomlin, 1975), and each row is then scaled by its largest
// entry.

namespace tourney::workers::minlp {
namespace {

/// Geometric scaling gains little after this many passes.
constexpr int scaling_passes = 3;
/// A column's unit stays within this and its inverse, since the reformulation is scaled already.
constexpr double max_column_unit = 1 << 14;
/// A constraint's tolerance is the first of these in its own unit, or the second in true terms if
/// that is less, so that the LP notices the least violation that is separated. Rounding errors set
/// the third as a floor, which grows with the constraint's bound.
constexpr double scaled_tolerance = 1e-8;
constexpr double true_tolerance = 3e-8;
constexpr double min_scaled_tolerance = 1e-10;
constexpr double relative_tolerance = 1e-13;
/// The largest cost is scaled to lie between 1 and this, to suit the dual tolerance.
constexpr double max_scaled_cost = 1 << 10;

/// Returns the largest power of two that does not exceed a positive number.
double power_of_two_below(double number) {
  constexpr std::uint64_t exponent_bits = 0x7FF0'0000'0000'0000;
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(number) & exponent_bits);
}

/// This negates the exponent, which is quicker than dividing.
double inverse_of_power_of_two(double power) {
  return std::bit_cast<double>(2 * std::bit_cast<std::uint64_t>(1.0) -
                               std::bit_cast<std::uint64_t>(power));
}

}  // namespace

void ScaledProgram::choose_units(const Rows& rows, std::size_t variables) {
  places_.resize(variables);
  for (int pass = 0; pass < scaling_passes; ++pass) {
    Box spreads(variables, Interval::nothing());
    for (const auto& row : rows) {
      Interval spread = Interval::nothing();
      for (const auto& [variable, coefficient] : row->terms) {
        if (coefficient != 0)
          spread = hull(spread, Interval::of(std::abs(coefficient) * places_[variable].unit));
      }
      const double mean = std::sqrt(spread.lower * spread.upper);
      for (const auto& [variable, coefficient] : row->terms) {
        if (coefficient != 0)
          spreads[variable] = hull(spreads[variable], Interval::of(std::abs(coefficient) / mean));
      }
    }
    for (std::size_t variable = 0; variable < variables; ++variable) {
      const double unit = std::sqrt(2 / (spreads[variable].lower * spreads[variable].upper));
      if (std::isnan(unit)) continue;
      places_[variable].unit =
          power_of_two_below(std::clamp(unit, 1 / max_column_unit, max_column_unit));
    }
  }
}

inline void ScaledProgram::add_constraint(int origin, Interval range, double unit, double size) {
  const double scale = inverse_of_power_of_two(unit);
  const int constraint = normals.size();
  normals.close();
  ranges[constraint] = {range.lower * scale, range.upper * scale};
  origins[constraint] = origin;
  units[constraint] = unit;
  tolerances[constraint] =
      std::clamp(true_tolerance * scale, min_scaled_tolerance, scaled_tolerance) +
      relative_tolerance * scale * (size + std::abs(range.clamp(0)));
}

void ScaledProgram::add_row(int origin, const Row& row, bool slack) {
  double fixed = 0;
  Interval activity{0, 0};
  double largest = 0;
  for (const auto& [variable, coefficient] : row.terms) {
    const Place& place = places_[variable];
    if (place.column < 0) {
      fixed += coefficient * place.range.lower;
    } else if (coefficient != 0) {
      const double first = coefficient * place.range.lower;
      const double second = coefficient * place.range.upper;
      activity.lower += std::min(first, second);
      activity.upper += std::max(first, second);
      normals.push(place.column, coefficient * place.unit);
      largest = std::max(largest, std::abs(coefficient * place.unit));
    }
  }
  const Interval range =
      within_reach({row.range.lower - fixed, row.range.upper - fixed}, largest_lp_row_bound);
  if (slack && range.contains(activity)) return normals.discard();
  const double unit = largest > tiny_number ? power_of_two_below(largest) : 1;
  const double scale = inverse_of_power_of_two(unit);
  for (SparseEntry& entry : normals.open()) entry.value *= scale;
  add_constraint(origin, range, unit, std::abs(fixed));
}

void ScaledProgram::assign(std::span<const Index> columns, const Rows& rows,
                           std::span<const Term> true_cost, const Box& box, const Basis& basis) {
  if (places_.empty()) choose_units(rows, box.size());
  normals.clear();
  ranges.resize(basis.size());
  tolerances.resize(basis.size());
  origins.resize(basis.size());
  units.resize(basis.size());
  int origin = 0;
  for (const Index variable : columns) {
    Place& place = places_[variable];
    place.range = within_reach(box[variable], largest_lp_bound);
    place.column = place.range.width() == 0 && basis[origin] != Hold::slack ? -1 : normals.size();
    if (place.column >= 0) {
      normals.push(place.column, 1);
      add_constraint(origin, place.range, place.unit, 0);
    }
    ++origin;
  }
  dimension = normals.size();
  for (const auto& row : rows) {
    add_row(origin, *row, basis[origin] == Hold::slack);
    ++origin;
  }
  by_column.transpose(normals, dimension, dimension);

  cost.clear();
  fixed_cost = 0;
  double largest = 0;
  for (const auto& [variable, coefficient] : true_cost) {
    const Place& place = places_[variable];
    if (place.column < 0) {
      fixed_cost += coefficient * place.range.lower;
    } else {
      cost.push_back({place.column, coefficient * place.unit});
      largest = std::max(largest, std::abs(cost.back().value));
    }
  }
  cost_unit = largest > tiny_number
                  ? power_of_two_below(largest / std::clamp(largest, 1.0, max_scaled_cost))
                  : 1;
  for (SparseEntry& entry : cost) entry.value /= cost_unit;
}

}  // namespace tourney::workers::minlp
