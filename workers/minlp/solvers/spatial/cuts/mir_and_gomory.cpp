#include "workers/minlp/solvers/spatial/cuts/mir_and_gomory.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <tuple>

#include "workers/minlp/solvers/spatial/branching/candidates.hpp"
#include "workers/minlp/solvers/spatial/cuts/implied_bounds.hpp"
#include "workers/minlp/solvers/spatial/reformulation/affine.hpp"

// Separates mixed-integer rounding (MIR) cuts by the heuristic of Marchand and Wolsey (2001). Rows
// are aggregated into one, each variable is replaced by its distance from its nearest bound, and
// the resulting knapsack is divided and rounded. Applied to a row of the simplex tableau, the same
// steps give a Gomory mixed-integer cut. Every cut is loosened by a bound on its rounding errors.

namespace tourney::workers::minlp {
namespace {

/// A cut with larger numbers is dropped. Below this, its rounding errors stay far under its margin.
constexpr double largest_in_cut = 1e7;
/// A tiny coefficient is dropped from a combination only if its term stays below this on the box.
constexpr double largest_cut_error = 1e-6;
/// At most this many rows are aggregated, since each makes the cut denser.
constexpr int longest_chain = 5;
/// One round returns at most this many cuts, which keeps the LP small.
constexpr std::size_t max_cuts = 100;

/// Rounding a right-hand side that is nearly whole gives a weak cut, or one with huge coefficients.
constexpr double min_rhs_fraction = 0.02;
constexpr double max_rhs_fraction = 0.98;
/// Larger coefficients, shifts or right-hand sides leave too few digits in their fractional parts.
constexpr double max_knapsack_number = 1e5;
/// This keeps the efficacy of a cut with no coefficients finite.
constexpr double min_squared_norm = 1e-12;
/// Efficacy is the distance by which a cut separates the point. A divisor must promise the first of
/// these, and the finished cut must reach the second to be worth a row.
constexpr double min_trial_efficacy = 1e-5;
constexpr double min_efficacy = 1e-4;
/// Dividing by less, or scaling a cut with a smaller norm, would magnify its rounding errors.
constexpr double min_divisor = 1e-6;
constexpr double min_cut_norm = 1e-6;
/// Each divisor that is tried takes a pass over the knapsack.
constexpr int max_divisors = 8;
/// A variable or row this close to a bound counts as being on it.
constexpr double at_bound_tolerance = 1e-6;
/// Longer rows are not aggregated, since their cuts would be dense.
constexpr std::size_t max_aggregated_row_terms = 200;
/// A variable bound wins a tie with a simple bound, since it brings an integer into the knapsack.
constexpr double variable_bound_preference = 1e-9;
/// A coefficient below this share of the largest is what rounding left of one that was to cancel.
constexpr double cancellation_residue = 1e-14;
/// Besides its tracked errors, a cut is loosened by an absolute margin and by one relative to the
/// size of its numbers. They cover the rounding in the MIR formula itself.
constexpr double cut_margin = 1e-7;
constexpr double relative_cut_margin = 1e-11;
/// Smaller coefficients of a cut with norm 1 go to its right-hand side, to keep the LP well scaled.
constexpr double min_cut_coefficient = 1e-6;
/// A cut may have a fixed number of terms and one for every so many variables. Denser ones slow
/// each pivot.
constexpr std::size_t base_cut_terms = 20;
constexpr std::size_t variables_per_cut_term = 10;

/// The tableau row of a nearly whole variable gives no usable cut.
constexpr double min_gomory_fraction = 0.02;
/// Each tableau row takes a solve with the basis, and is often dense.
constexpr std::size_t max_gomory_rows = 100;
/// An entry of a row or of a combination takes about this many microseconds.
constexpr double work_per_mir_entry = 0.25;

/// A Distance stands for sign * (variable - bound - integer term), which is not negative. Indices
/// past the last variable stand for the activities of the rows.
struct Distance {
  Index variable = 0;
  double sign = 1;
  double bound = 0;
  /// This term is zero unless the bound is a variable bound, such as x <= 5 y.
  Term integer = {};
  /// The distance has this value at the point that is being separated.
  double value = infinity;
};

/// A Part stands for coefficient * distance.
struct Part {
  Distance distance;
  double coefficient;
  bool integer;
};

/// A Knapsack says that its parts add up to at most `max`, give or take `error`.
struct Knapsack {
  std::vector<Part> parts = {};
  double max = 0;
  double error = 0;
};

/// Returns a part's coefficient in the MIR inequality. `rest` is the fractional part of the divided
/// right-hand side.
double rounded_coefficient(const Part& part, double divisor, double rest) {
  const double ratio = part.coefficient / divisor;
  if (!part.integer) return std::min(0.0, ratio) / (1 - rest);
  return std::floor(ratio) + std::max(0.0, ratio - std::floor(ratio) - rest) / (1 - rest);
}

/// Returns the efficacy of the cut that this divisor gives, or zero if it is unsuitable.
double efficacy_of(const Knapsack& knapsack, double divisor) {
  const double rhs = knapsack.max / divisor;
  const double rest = rhs - std::floor(rhs);
  if (rest < min_rhs_fraction || rest > max_rhs_fraction || std::abs(rhs) > max_knapsack_number)
    return 0;
  double excess = -std::floor(rhs);
  double squared_norm = min_squared_norm;
  for (const Part& part : knapsack.parts) {
    const double coefficient = rounded_coefficient(part, divisor, rest);
    excess += coefficient * part.distance.value;
    squared_norm += coefficient * coefficient;
  }
  return excess / std::sqrt(squared_norm);
}

/// Returns the divisor with the most efficacious cut, or zero if there is none. It tries the
/// coefficients of integers that are off their bounds, and then halves the best up to three times.
double best_divisor(const Knapsack& knapsack) {
  double best = 0;
  double deepest = min_trial_efficacy;
  const auto consider = [&](double divisor) {
    const double efficacy = divisor > min_divisor ? efficacy_of(knapsack, divisor) : 0;
    if (efficacy > deepest) std::tie(best, deepest) = std::pair(divisor, efficacy);
  };
  int left = max_divisors;
  for (const Part& part : knapsack.parts) {
    if (part.integer && part.distance.value > at_bound_tolerance && left-- > 0)
      consider(std::abs(part.coefficient));
  }
  const double found = best;
  for (const double share : {0.5, 0.25, 0.125}) consider(found * share);
  return best;
}

/// Collects the cuts for one point. It treats each row's activity as one more variable, so that
/// every row is an equation and any combination of rows is valid.
class MirRounder {
 public:
  MirRounder(const Rows& rows, const Box& box, std::vector<bool> integer, const Point& point)
      : rows_(rows), box_(box), integer_(std::move(integer)), point_(point), rows_of_(box.size()) {
    for (Index variable = 0; variable < box.size(); ++variable) {
      nearest_.push_back(nearest_bound(variable, box[variable], point[variable]));
    }
    for (Index index = 0; index < rows.size(); ++index) note_row(index);
  }

  /// Rounds the combination and its negation, and tells whether that gave a cut.
  bool round(const Combination& combination) {
    const std::optional<Affine> zero = combine(combination);
    const bool forwards = zero && round(*zero);
    return (zero && round(-1 * *zero)) || forwards;
  }

  /// Aggregates rows, starting from this one, until they give a cut. Each further row cancels the
  /// continuous variable that is farthest from its bounds.
  void round_chain_from(Index first) {
    if (!binds(first)) return;
    Combination chain{{first, 1}};
    for (int length = 0; length < longest_chain && !round(chain); ++length) {
      std::optional<Term> next;
      double farthest = at_bound_tolerance;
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
    for (auto& [efficacy, cut] : found_) {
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
  /// Tells whether the row is tight at the point, and short enough to aggregate.
  [[nodiscard]] bool binds(Index row) const {
    return nearest_[activity(row)].value < at_bound_tolerance &&
           rows_[row]->terms.size() <= max_aggregated_row_terms;
  }

  /// Records the row's slack, and the variable bound that it may be.
  void note_row(Index index) {
    const Row& row = *rows_[index];
    double value = 0;
    bool whole_numbers = true;
    for (const auto [variable, coefficient] : row.terms) {
      value += coefficient * point_[variable];
      whole_numbers = whole_numbers && integer_[variable] && coefficient == std::floor(coefficient);
    }
    nearest_.push_back(nearest_bound(activity(index),
                                     whole_numbers ? round_inwards(row.range) : row.range, value));
    integer_.push_back(whole_numbers);
    if (binds(index)) {
      for (const Term& term : row.terms)
        rows_of_[term.variable].push_back({index, term.coefficient});
    }
    if (row.terms.size() != 2 || integer_[row.terms[0].variable] == integer_[row.terms[1].variable])
      return;
    // The row bounds a continuous variable by an integer one.
    const std::size_t continuous = integer_[row.terms[0].variable] ? 1 : 0;
    const auto [variable, coefficient] = row.terms[continuous];
    const Term other = row.terms[1 - continuous];
    const Distance& slack = nearest_.back();
    const double distance = slack.value / std::abs(coefficient);
    if (distance > nearest_[variable].value + variable_bound_preference ||
        box_[variable].width() == 0)
      return;
    nearest_[variable] = {variable,
                          coefficient > 0 ? slack.sign : -slack.sign,
                          slack.bound / coefficient,
                          {other.variable, -other.coefficient / coefficient},
                          distance};
  }

  /// Returns how large a variable can get, or, if it has no bound, about how large it is at the
  /// point.
  [[nodiscard]] double reach(Index variable) const {
    const double magnitude = box_[variable].magnitude();
    return magnitude < solver_infinity ? magnitude : 1 + std::abs(point_[variable]);
  }

  /// Returns what rounding in these coefficients can add up to over the box.
  [[nodiscard]] double error_in(const std::vector<Term>& terms) const {
    double size = 0;
    for (const auto [variable, coefficient] : terms) {
      if (variable < box_.size()) size += std::abs(coefficient) * reach(variable);
    }
    return data_error * size;
  }

  /// Returns the combination of the rows less their activities, whose terms add up to zero. Its
  /// constant is how far from zero rounding may have taken them. Returns nothing if it is too
  /// large.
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
    if (largest > max_knapsack_number) return std::nullopt;
    zero.constant = error_in(zero.terms);
    std::map<Index, double> sizes;
    for (const auto [variable, coefficient] : zero.terms) {
      if (variable < box_.size() && box_[variable].magnitude() >= solver_infinity) {
        sizes[variable] += std::abs(coefficient);
      }
    }
    zero.normalise();
    // What is left of a coefficient that was to cancel goes into that error, if the box allows.
    std::erase_if(zero.terms, [&](const Term& term) {
      if (term.variable >= box_.size()) return false;
      const double magnitude = box_[term.variable].magnitude();
      if (const auto size = sizes.find(term.variable); size != sizes.end()) {
        return counts_as_zero(term.coefficient, size->second, magnitude);
      }
      const double loss = std::abs(term.coefficient) * magnitude;
      if (std::abs(term.coefficient) > cancellation_residue * largest || loss > largest_cut_error)
        return false;
      zero.constant += loss;
      return true;
    });
    return zero;
  }

  /// Rewrites `zero` <= its error in distances from bounds. Continuous variables go first, since
  /// their variable bounds add integer terms. Returns nothing if a bound is too far away.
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
      return std::abs(shift) <= max_knapsack_number;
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
    integers.normalise();
    return std::ranges::all_of(integers.terms, add) ? std::optional(knapsack) : std::nullopt;
  }

  bool round(const Affine& zero) {
    const std::optional<Knapsack> knapsack = knapsack_of(zero);
    const double divisor = knapsack ? best_divisor(*knapsack) : 0;
    if (!knapsack || divisor == 0) return false;
    const double max = knapsack->max / divisor;
    // The cut says that this form is not negative.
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
    const double margin = cut_margin + relative_cut_margin * size + error_in(room.terms) +
                          knapsack->error / divisor / (1 - (max - std::floor(max)));
    room.normalise();
    return size < largest_in_cut && keep({room.terms, -room.constant - margin});
  }

  /// Scales a cut to norm 1, and keeps it if it is efficacious and sparse enough.
  bool keep(const Inequality& cut) {
    double length = 0;
    for (const Term& term : cut.terms) length = std::hypot(length, term.coefficient);
    if (length < min_cut_norm) return false;
    Inequality scaled{{}, cut.min / length};
    for (const auto [variable, coefficient] : cut.terms) {
      if (std::abs(coefficient) > min_cut_coefficient * length) {
        scaled.terms.push_back({variable, coefficient / length});
      } else {
        scaled.min -= (coefficient / length * box_[variable]).upper;
      }
    }
    const double efficacy = scaled.violation(point_);
    if (!(efficacy > min_efficacy) ||
        scaled.terms.size() > base_cut_terms + box_.size() / variables_per_cut_term)
      return false;
    // The same cut is often found twice. Efficacies that agree in single precision count as one
    // cut.
    found_.emplace(static_cast<float>(efficacy), std::move(scaled));
    return true;
  }

  const Rows& rows_;
  const Box& box_;
  /// These two have an entry for each variable, and then one for each row's activity.
  std::vector<bool> integer_;
  std::vector<Distance> nearest_;
  const Point& point_;
  /// This lists the binding rows that each variable is in, with its coefficients there.
  std::vector<std::vector<Term>> rows_of_;
  std::map<float, Inequality, std::greater<>> found_;
};

}  // namespace

std::vector<Inequality> mir_and_gomory_cuts(const Rows& rows, const Box& box,
                                            const std::vector<bool>& integer, const Point& point,
                                            const std::vector<Combination>& tableau,
                                            const std::atomic<bool>& stop) {
  MirRounder separator(rows, box, integer, point);
  for (const Combination& combination : tableau) {
    if (!stop) separator.round(combination);
  }
  for (Index row = 0; row < rows.size() && !stop; ++row) separator.round_chain_from(row);
  return std::move(separator).deepest();
}

double MirSeparator::separate(Relaxation& relaxation, const Box& box,
                              std::vector<Inequality>& cuts) {
  const Point& point = relaxation.point();
  std::vector<Index> fractional = fractional_integers(problem_, point, min_gomory_fraction);
  if (fractional.empty()) return 0;
  std::ranges::stable_sort(fractional, std::greater<>(), [&](Index variable) {
    return std::abs(point[variable] - std::round(point[variable]));
  });
  fractional.resize(std::min(fractional.size(), max_gomory_rows));
  const std::vector<Combination> tableau = relaxation.program().tableau(fractional);
  Rows rows = relaxation.program().rows();
  for (Inequality& bound : nearest_variable_bounds(problem_, implications_, box, point))
    rows.push_back(std::make_shared<Row>(Row{std::move(bound.terms), {bound.min, infinity}}));
  cuts = mir_and_gomory_cuts(rows, box, problem_.integer, point, tableau, relaxation.stop());
  std::size_t entries = 0;
  for (const auto& row : rows) entries += row->terms.size();
  for (const Combination& combination : tableau) {
    for (const Term& term : combination) entries += rows[term.variable]->terms.size();
  }
  return work_per_mir_entry * static_cast<double>(entries);
}

}  // namespace tourney::workers::minlp
