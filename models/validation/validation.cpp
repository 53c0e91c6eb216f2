#include "models/validation/validation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "base/values/random.hpp"

namespace tourney::models {
namespace {

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

/// How far picks fall short of the oracle, at the least and at the most.
struct Regret {
  double min = 0;
  double max = 0;
};

/// Sums over test rows.
struct Tally {
  Merits merits;
  /// Where the selector and the single best pick different solvers, and where they pick the same.
  Regret selector;
  Regret single_best;
  Regret both;

  void add(const Tally& part, double weight = 1) {
    merits.selector += weight * part.merits.selector;
    merits.single_best += weight * part.merits.single_best;
    merits.oracle += weight * part.merits.oracle;
    for (const auto regret : {&Tally::selector, &Tally::single_best, &Tally::both}) {
      (this->*regret).min += weight * (part.*regret).min;
      (this->*regret).max += weight * (part.*regret).max;
    }
  }

  /// The least and the most that the margin closed can be. Regrets that are all zero, as they are
  /// with no range, give 0 / 0 and leave the estimate.
  [[nodiscard]] std::pair<double, double> margins() const {
    const double estimate = merits.margin_closed();
    std::pair<double, double> ends{estimate, estimate};
    for (const double shared : {both.min, both.max}) {
      ends.first = std::min(ends.first, 1 - (selector.max + shared) / (single_best.min + shared));
      ends.second = std::max(ends.second, 1 - (selector.min + shared) / (single_best.max + shared));
    }
    return ends;
  }
};

Regret regret_of(const MeritRange& range, std::size_t row, std::size_t pick) {
  Regret regret;
  for (std::size_t rival = 0; rival < range.min.columns; ++rival) {
    if (rival == pick) continue;
    regret.min = std::max(regret.min, range.min(row, rival) - range.max(row, pick));
    regret.max = std::max(regret.max, range.max(row, rival) - range.min(row, pick));
  }
  return regret;
}

std::pair<double, double> bootstrap(const std::vector<Tally>& units, std::uint64_t seed) {
  constexpr std::size_t resamples = 2000;
  Random random(seed);
  std::vector<double> lows;
  std::vector<double> highs;
  for (std::size_t resample = 0; resample < resamples; ++resample) {
    Tally sum;
    for (std::size_t draw = 0; draw < units.size(); ++draw)
      sum.add(units[random.below(units.size())]);
    const auto [min, max] = sum.margins();
    if (std::isnan(min)) continue;
    lows.push_back(min);
    highs.push_back(max);
  }
  if (lows.size() < resamples / 2) return {undefined, undefined};
  std::ranges::sort(lows);
  std::ranges::sort(highs);
  const std::size_t tail = lows.size() / 40;
  return {lows[tail], highs[highs.size() - 1 - tail]};
}

}  // namespace

std::pair<double, double> preference(double prediction, double training_mean) {
  return {std::isnan(prediction) ? std::numeric_limits<double>::lowest() : prediction,
          training_mean};
}

std::size_t pick(std::span<const double> predictions, std::span<const double> training_means) {
  const auto standing = [&](std::size_t solver) {
    return preference(predictions[solver], training_means[solver]);
  };
  std::size_t best = 0;
  for (std::size_t solver = 1; solver < predictions.size(); ++solver) {
    if (standing(solver) > standing(best)) best = solver;
  }
  return best;
}

double Merits::margin_closed() const {
  const double margin = oracle - single_best;
  return margin > 1e-12 * std::abs(oracle) ? (selector - single_best) / margin : undefined;
}

Validation validate(const Matrix& merits, std::span<const Split> splits,
                    std::span<const Matrix> predictions, const std::vector<std::uint32_t>& units,
                    std::uint64_t seed, const MeritRange& range) {
  double tests = 0;
  for (const Split& split : splits) tests += static_cast<double>(split.test.size());
  Validation validation;
  Tally all;
  std::vector<Tally> by_unit(std::ranges::max(units) + 1);
  for (std::size_t index = 0; index < splits.size(); ++index) {
    const Split& split = splits[index];
    const std::vector<double> means = merits.take(split.train).column_means();
    const std::size_t single_best = pick(means, means);
    for (std::size_t position = 0; position < split.test.size(); ++position) {
      const auto row = merits.row(split.test[position]);
      const std::size_t picked = pick(predictions[index].row(position), means);
      Tally got;
      got.merits = {row[picked], row[single_best], std::ranges::max(row)};
      (picked == single_best ? got.both : got.selector) =
          regret_of(range, split.test[position], picked);
      if (picked != single_best)
        got.single_best = regret_of(range, split.test[position], single_best);
      by_unit[units[split.test[position]]].add(got);
      all.add(got, 1 / tests);
    }
    validation.single_best_on_test += std::ranges::max(merits.take(split.test).column_means()) *
                                      static_cast<double>(split.test.size()) / tests;
  }
  validation.merits = all.merits;
  std::tie(validation.min, validation.max) = all.margins();
  std::tie(validation.low, validation.high) = bootstrap(by_unit, seed);
  return validation;
}

}  // namespace tourney::models
