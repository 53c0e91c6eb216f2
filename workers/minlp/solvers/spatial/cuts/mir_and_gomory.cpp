#include "workers/minlp/solvers/spatial/cuts/mir_and_gomory.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <tuple>

#include "workers/minlp/solvers/spatial/reformulation/affine.hpp"

namespace tourney::workers::minlp {
namespace {

/// With no larger numbers in a cut, its rounding errors stay far below what it is loosened by.
constexpr double largest_in_cut = 1e7;
/// A term that can be larger is not dropped from a combination.
constexpr double largest_cut_error = 1e-6;
constexpr int longest_chain = 5;
constexpr std::size_t max_cuts = 100;

/// sign * (variable - bound - rate * integer), which is not negative. A variable past the last
/// one is the activity of a row.
struct Distance {
  Index variable = 0;
  double sign = 1;
  double bound = 0;
  Term integer = {};
  /// At the point.
  double value = infinity;
};

/// coefficient * distance
struct Part {
  Distance distance;
  double coefficient;
  bool integer;
};

/// The parts add up to at most `max`, give or take `error`.
struct Knapsack {
  std::vector<Part> parts = {};
  double max = 0;
  double error = 0;
};

/// The coefficient of a part once the knapsack is divided and rounded, to a fraction of `rest`.
double rounded_coefficient(const Part& part, double divisor, double rest) {
  const double ratio = part.coefficient / divisor;
  if (!part.integer) return std::min(0.0, ratio) / (1 - rest);
  return std::floor(ratio) + std::max(0.0, ratio - std::floor(ratio) - rest) / (1 - rest);
}

double depth_of(const Knapsack& knapsack, double divisor) {
  const double max = knapsack.max / divisor;
  const double rest = max - std::floor(max);
  if (rest < 0.02 || rest > 0.98 || std::abs(max) > 1e5) return 0;
  double excess = -std::floor(max);
  double length = 1e-12;
  for (const Part& part : knapsack.parts) {
    const double coefficient = rounded_coefficient(part, divisor, rest);
    excess += coefficient * part.distance.value;
    length += coefficient * coefficient;
  }
  return excess / std::sqrt(length);
}

/// The divisor that cuts deepest, or zero.
double best_divisor(const Knapsack& knapsack) {
  double best = 0;
  double deepest = 1e-5;
  const auto consider = [&](double divisor) {
    const double depth = divisor > 1e-6 ? depth_of(knapsack, divisor) : 0;
    if (depth > deepest) std::tie(best, deepest) = std::pair(divisor, depth);
  };
  int left = 8;
  for (const Part& part : knapsack.parts) {
    if (part.integer && part.distance.value > 1e-6 && left-- > 0)
      consider(std::abs(part.coefficient));
  }
  const double found = best;
  for (const double share : {0.5, 0.25, 0.125}) consider(found * share);
  return best;
}

class Rounder {
 public:
  Rounder(const Rows& rows, const Box& box, std::vector<bool> integer, const Point& point)
      : rows_(rows), box_(box), integer_(std::move(integer)), point_(point), rows_of_(box.size()) {
    for (Index variable = 0; variable < box.size(); ++variable) {
      nearest_.push_back(nearest_bound(variable, box[variable], point[variable]));
    }
    for (Index index = 0; index < rows.size(); ++index) note_row(index);
  }

  /// Whether that gave a cut.
  bool round(const Combination& combination) {
    const std::optional<Affine> zero = combine(combination);
    const bool forwards = zero && round(*zero);
    return (zero && round(-1 * *zero)) || forwards;
  }

  /// Adds rows to this one, each to cancel the continuous variable that is farthest from a bound.
  void round_chain_from(Index first) {
    if (!binds(first)) return;
    Combination chain{{first, 1}};
    for (int length = 0; length < longest_chain && !round(chain); ++length) {
      std::optional<Term> next;
      double farthest = 1e-6;
      const Affine zero = combine(chain).value_or(Affine{});
      for (const auto [variable, coefficient] : zero.terms) {
        if (variable >= box_.size() || integer_[variable] || nearest_[variable].value <= farthest)
          continue;
        for (const Term& entry : rows_of_[variable]) {
          if (std::ranges::count(chain, entry.variable, &Term::variable) > 0) continue;
          next = {entry.variable, -coefficient / entry.coefficient};
          farthest = nearest_[variable].value;
          break;
        }
      }
      if (!next) return;
      chain.push_back(*next);
    }
  }

  std::vector<Inequality> deepest() && {
    std::vector<Inequality> cuts;
    for (auto& [depth, cut] : found_) {
      if (cuts.size() < max_cuts) cuts.push_back(std::move(cut));
    }
    return cuts;
  }

 private:
  static Distance nearest_bound(Index variable, Interval range, double value) {
    if (value - range.lower <= range.upper - value) {
      return {variable, 1, range.lower, {}, std::max(0.0, value - range.lower)};
    }
    return {variable, -1, range.upper, {}, std::max(0.0, range.upper - value)};
  }

  [[nodiscard]] Index activity(Index row) const { return static_cast<Index>(box_.size()) + row; }
  [[nodiscard]] bool binds(Index row) const {
    return nearest_[activity(row)].value < 1e-6 && rows_[row]->terms.size() <= 200;
  }

  void note_row(Index index) {
    const Row& row = *rows_[index];
    double value = 0;
    bool whole_numbers = true;
    for (const auto [variable, coefficient] : row.terms) {
      value += coefficient * point_[variable];
      whole_numbers = whole_numbers && integer_[variable] && coefficient == std::floor(coefficient);
    }
    nearest_.push_back(
        nearest_bound(activity(index), whole_numbers ? whole(row.range) : row.range, value));
    integer_.push_back(whole_numbers);
    if (binds(index)) {
      for (const Term& term : row.terms)
        rows_of_[term.variable].push_back({index, term.coefficient});
    }
    if (row.terms.size() != 2 || integer_[row.terms[0].variable] == integer_[row.terms[1].variable])
      return;
    // The row bounds a continuous variable by an integer one.
    const std::size_t position = integer_[row.terms[0].variable] ? 1 : 0;
    const auto [variable, coefficient] = row.terms[position];
    const Term other = row.terms[1 - position];
    const Distance& slack = nearest_.back();
    const double distance = slack.value / std::abs(coefficient);
    if (distance > nearest_[variable].value + 1e-9 || box_[variable].width() == 0) return;
    nearest_[variable] = {variable,
                          coefficient > 0 ? slack.sign : -slack.sign,
                          slack.bound / coefficient,
                          {other.variable, -other.coefficient / coefficient},
                          distance};
  }

  /// How large a variable gets. Where it has no bound, how large it is.
  [[nodiscard]] double reach(Index variable) const {
    const double magnitude = box_[variable].magnitude();
    return magnitude < solver_infinity ? magnitude : 1 + std::abs(point_[variable]);
  }

  /// What rounding in these coefficients can add up to.
  [[nodiscard]] double error_in(const std::vector<Term>& terms) const {
    double size = 0;
    for (const auto [variable, coefficient] : terms) {
      if (variable < box_.size()) size += std::abs(coefficient) * reach(variable);
    }
    return data_error * size;
  }

  /// The rows less their activities, which comes to zero. The constant is how far from zero
  /// rounding may have taken it.
  [[nodiscard]] std::optional<Affine> combine(const Combination& combination) const {
    Affine zero;
    double largest = 0;
    for (const auto [row, multiplier] : combination) {
      for (const Term& term : rows_[row]->terms) {
        zero.terms.push_back({term.variable, multiplier * term.coefficient});
        largest = std::max(largest, std::abs(multiplier * term.coefficient));
      }
      zero.terms.push_back({activity(row), -multiplier});
    }
    if (largest > 1e5) return std::nullopt;
    zero.constant = error_in(zero.terms);
    std::map<Index, double> sizes;
    for (const auto [variable, coefficient] : zero.terms) {
      if (variable < box_.size() && box_[variable].magnitude() >= solver_infinity) {
        sizes[variable] += std::abs(coefficient);
      }
    }
    zero.tidy();
    // What is left of a coefficient that was to cancel goes into that error, if the box allows.
    std::erase_if(zero.terms, [&](const Term& term) {
      if (term.variable >= box_.size()) return false;
      const double magnitude = box_[term.variable].magnitude();
      if (const auto size = sizes.find(term.variable); size != sizes.end()) {
        return counts_as_zero(term.coefficient, size->second, magnitude);
      }
      const double loss = std::abs(term.coefficient) * magnitude;
      if (std::abs(term.coefficient) > 1e-14 * largest || loss > largest_cut_error) return false;
      zero.constant += loss;
      return true;
    });
    return zero;
  }

  /// Writes that the terms of `zero` add up to at most its error, in distances from bounds.
  [[nodiscard]] std::optional<Knapsack> knapsack_of(const Affine& zero) const {
    Knapsack knapsack{.error = std::abs(zero.constant)};
    const auto add = [&](const Term& term) {
      const Distance& distance = nearest_[term.variable];
      const double shift = term.coefficient * distance.bound;
      knapsack.max -= shift;
      const Interval range = term.variable < box_.size()
                                 ? box_[term.variable]
                                 : rows_[term.variable - box_.size()]->range;
      if (range.width() > 0) {
        knapsack.parts.push_back(
            {distance, distance.sign * term.coefficient, integer_[term.variable]});
      }
      return std::abs(shift) <= 1e5;
    };
    Affine integers;
    for (const Term& term : zero.terms) {
      if (integer_[term.variable]) {
        integers.terms.push_back(term);
        continue;
      }
      if (!add(term)) return std::nullopt;
      const Term& by = nearest_[term.variable].integer;
      if (by.coefficient != 0)
        integers.terms.push_back({by.variable, term.coefficient * by.coefficient});
    }
    knapsack.error += error_in(integers.terms);
    integers.tidy();
    return std::ranges::all_of(integers.terms, add) ? std::optional(knapsack) : std::nullopt;
  }

  bool round(const Affine& zero) {
    const std::optional<Knapsack> knapsack = knapsack_of(zero);
    const double divisor = knapsack ? best_divisor(*knapsack) : 0;
    if (!knapsack || divisor == 0) return false;
    const double max = knapsack->max / divisor;
    // This is not negative.
    Affine room = Affine::number(std::floor(max));
    double size = 1;
    for (const Part& part : knapsack->parts) {
      const Distance& distance = part.distance;
      const double factor =
          -distance.sign * rounded_coefficient(part, divisor, max - std::floor(max));
      size += std::abs(part.coefficient / divisor) * (std::abs(distance.bound) + distance.value);
      if (factor == 0) continue;
      room.constant -= factor * distance.bound;
      room.terms.push_back({distance.integer.variable, -factor * distance.integer.coefficient});
      room.add(distance.variable < box_.size()
                   ? Affine::of(distance.variable)
                   : Affine{rows_[distance.variable - box_.size()]->terms},
               factor);
    }
    // The knapsack's error is rounded as a continuous part would be.
    const double margin = 1e-7 + 1e-11 * size + error_in(room.terms) +
                          knapsack->error / divisor / (1 - (max - std::floor(max)));
    room.tidy();
    return size < largest_in_cut && keep({room.terms, -room.constant - margin});
  }

  /// Scales a cut, and keeps it if it is deep and the LP solver will not suffer from it.
  bool keep(const Inequality& cut) {
    double length = 0;
    for (const Term& term : cut.terms) length = std::hypot(length, term.coefficient);
    if (length < 1e-6) return false;
    Inequality scaled{{}, cut.min / length};
    for (const auto [variable, coefficient] : cut.terms) {
      if (std::abs(coefficient) > 1e-6 * length) {
        scaled.terms.push_back({variable, coefficient / length});
      } else {
        scaled.min -= (coefficient / length * box_[variable]).upper;
      }
    }
    const double depth = scaled.shortfall(point_);
    if (!(depth > 1e-4) || scaled.terms.size() > 20 + box_.size() / 10) return false;
    // The same cut is often found twice.
    found_.emplace(static_cast<float>(depth), std::move(scaled));
    return true;
  }

  const Rows& rows_;
  const Box& box_;
  /// These two go on with the rows' activities.
  std::vector<bool> integer_;
  std::vector<Distance> nearest_;
  const Point& point_;
  /// For each variable, the binding rows that it is in.
  std::vector<std::vector<Term>> rows_of_;
  std::map<float, Inequality, std::greater<>> found_;
};

}  // namespace

std::vector<Inequality> mir_and_gomory_cuts(const Rows& rows, const Box& box,
                                            const std::vector<bool>& integer, const Point& point,
                                            const std::vector<Combination>& tableau,
                                            const std::atomic<bool>& stop) {
  Rounder rounder(rows, box, integer, point);
  for (const Combination& combination : tableau) {
    if (!stop) rounder.round(combination);
  }
  for (Index row = 0; row < rows.size() && !stop; ++row) rounder.round_chain_from(row);
  return std::move(rounder).deepest();
}

}  // namespace tourney::workers::minlp
