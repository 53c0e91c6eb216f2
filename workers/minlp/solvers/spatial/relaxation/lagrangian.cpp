#include "workers/minlp/solvers/spatial/relaxation/lagrangian.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

// Evaluates the Lagrangian in extended precision, with a running bound on the rounding error that
// is subtracted at the end. A variable with no bound makes the minimum -infinity unless its reduced
// cost has the right sign, so such reduced costs are first repaired by Kaczmarz's projection
// method.

namespace tourney::workers::minlp {
namespace {

constexpr auto precise_epsilon = static_cast<double>(std::numeric_limits<long double>::epsilon());

// These steer the polishing, and so how good a bound is, but not whether it holds.

/// Beyond this, a bound turns the usual error of a reduced cost into a visible loss.
constexpr double distant_bound = 1e9;
/// A multiplier below this share of the largest may well stand for zero.
constexpr double noise_share = 1e-11;
/// A reduced cost above this share of the largest sum is real, not an error: the LP is unbounded
/// that way.
constexpr double largest_mendable_share = 1e-6;
/// Projections converge only linearly, so they are cut off after this many passes.
constexpr int max_sweeps = 40;

/// A repaired reduced cost lands this many rounding errors on the safe side of zero.
constexpr int polishing_overshoot = 4;

bool is_distant(double bound) { return std::abs(bound) > distant_bound; }

}  // namespace

void Lagrangian::ReducedCost::add(Precise addend) {
  rate += addend;
  size += std::abs(static_cast<double>(addend));
  error += precise_epsilon * static_cast<double>(std::abs(addend) + std::abs(rate));
}

bool Lagrangian::ReducedCost::leads_far(Interval range) const {
  const double cheapest = rate > 0 ? range.lower : range.upper;
  return is_distant(cheapest) && std::abs(rate) > error &&
         !counts_as_zero(static_cast<double>(rate), size, cheapest);
}

void Lagrangian::assign(const Rows& rows, std::span<const double> multipliers,
                        std::span<const Term> cost, std::size_t variables) {
  cost_ = cost;
  multiples_.clear();
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const double multiplier = multipliers[index];
    const double end = multiplier > 0 ? rows[index]->range.lower : rows[index]->range.upper;
    if (multiplier != 0 && std::isfinite(multiplier * end)) {
      multiples_.push_back({rows[index].get(), multiplier});
    }
  }
  reduced_.resize(variables);
  add_up();
}

void Lagrangian::add_up() {
  std::ranges::fill(reduced_, ReducedCost{});
  for (const Term& term : cost_) reduced_[term.variable].add(term.coefficient);
  for (const auto& [row, multiplier] : multiples_) {
    for (const Term& term : row->terms) reduced_[term.variable].add(-multiplier * term.coefficient);
  }
}

void Lagrangian::minimise(const Box& box, std::span<const double> point,
                          DualCertificate& certificate) const {
  // `total` tracks the error of the additions, and `size` that of the data at the point.
  ReducedCost total;
  double size = 0;
  for (const auto& [row, multiplier] : multiples_) {
    if (multiplier == 0) continue;
    total.add(multiplier * (multiplier > 0 ? row->range.lower : row->range.upper));
  }
  certificate.reduced_costs.assign(box.size(), 0);
  for (std::size_t variable = 0; variable < box.size(); ++variable) {
    const ReducedCost& reduced = reduced_[variable];
    if (reduced.size == 0) continue;
    const auto rate = static_cast<double>(reduced.rate);
    const auto cost_towards = [&](double end) {
      const double at = counts_as_zero(rate, reduced.size, end) ? point[variable] : end;
      return std::isinf(at) ? -infinity : reduced.rate * at - reduced.error * std::abs(at);
    };
    const double cheapest = rate > 0 ? box[variable].lower : box[variable].upper;
    if (std::abs(rate) <= reduced.error) {
      total.add(std::min(cost_towards(box[variable].lower), cost_towards(box[variable].upper)));
    } else {
      total.add(cost_towards(cheapest));
      if (!counts_as_zero(rate, reduced.size, cheapest)) {
        certificate.reduced_costs[variable] = rate - std::copysign(reduced.error, rate);
      }
    }
    size += reduced.size * std::abs(point[variable]);
  }
  const auto rounded = static_cast<double>(total.rate);
  const double margin = total.error + data_error * (size + std::abs(rounded));
  certificate.bound = std::isfinite(rounded + margin) ? add_down(rounded, -margin) : -infinity;
}

/// This is one step of Kaczmarz's method. It works on the relative changes of the multipliers, so
/// that none of them changes its sign.
void Lagrangian::cancel(Index variable, const std::vector<Term>& column, Interval range,
                        double noise) {
  const ReducedCost reduced = reduced_[variable];
  Precise squares = 0;
  bool only_noise = true;
  for (const auto [position, coefficient] : column) {
    const Precise part = multiples_[position].multiplier * coefficient;
    squares += part * part;
    only_noise = only_noise && std::abs(multiples_[position].multiplier) <= noise;
  }
  if (squares == 0) return;
  // If only one end is near, the step aims at making that end the cheaper one.
  const int side = (is_distant(range.upper) ? 1 : 0) - (is_distant(range.lower) ? 1 : 0);
  const Precise step = (reduced.rate - polishing_overshoot * side * reduced.error) / squares;
  const bool spurious =
      only_noise && std::abs(reduced.rate) > largest_mendable_share * reduced.size;
  for (const auto [position, coefficient] : column) {
    auto& [row, multiplier] = multiples_[position];
    const Precise change =
        spurious ? -multiplier : multiplier * std::max(-1.0L, step * multiplier * coefficient);
    multiplier += change;
    for (const Term& term : row->terms) reduced_[term.variable].rate -= change * term.coefficient;
  }
}

bool Lagrangian::polish(const Box& box) {
  double worst = 0;
  double largest_size = 0;
  for (std::size_t variable = 0; variable < box.size(); ++variable) {
    const ReducedCost& reduced = reduced_[variable];
    largest_size = std::max(largest_size, reduced.size);
    if (reduced.leads_far(box[variable])) {
      worst = std::max(worst, std::abs(static_cast<double>(reduced.rate)));
    }
  }
  if (worst == 0 || worst > largest_mendable_share * largest_size) return false;

  std::vector<std::vector<Term>> columns(box.size());
  double noise = 0;
  for (Index position = 0; position < multiples_.size(); ++position) {
    const auto& [row, multiplier] = multiples_[position];
    noise = std::max(noise, noise_share * std::abs(static_cast<double>(multiplier)));
    for (const auto [variable, coefficient] : row->terms) {
      if (is_distant(box[variable].magnitude()))
        columns[variable].push_back({position, coefficient});
    }
  }
  bool moved = true;
  for (int sweep = 0; moved && sweep < max_sweeps; ++sweep) {
    moved = false;
    for (Index variable = 0; variable < box.size(); ++variable) {
      if (columns[variable].empty() || !reduced_[variable].leads_far(box[variable])) continue;
      cancel(variable, columns[variable], box[variable], noise);
      moved = true;
    }
    if (moved) add_up();
  }
  return true;
}

}  // namespace tourney::workers::minlp
