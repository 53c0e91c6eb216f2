#include "models/validation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "models/random.hpp"

namespace tourney::models {
namespace {

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

void add(Merits& sum, const Merits& part, double weight = 1) {
  sum.selector += weight * part.selector;
  sum.single_best += weight * part.single_best;
  sum.oracle += weight * part.oracle;
}

std::pair<double, double> bootstrap(const std::vector<Merits>& units, std::uint64_t seed) {
  constexpr std::size_t resamples = 2000;
  Random random(seed);
  std::vector<double> margins;
  for (std::size_t resample = 0; resample < resamples; ++resample) {
    Merits sum;
    for (std::size_t draw = 0; draw < units.size(); ++draw) {
      add(sum, units[random.below(units.size())]);
    }
    if (const double margin = sum.margin_closed(); !std::isnan(margin)) margins.push_back(margin);
  }
  if (margins.size() < resamples / 2) return {undefined, undefined};
  std::ranges::sort(margins);
  const std::size_t tail = margins.size() / 40;
  return {margins[tail], margins[margins.size() - 1 - tail]};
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
                    std::uint64_t seed) {
  double tests = 0;
  for (const Split& split : splits) tests += static_cast<double>(split.test.size());
  Validation validation;
  std::vector<Merits> by_unit(std::ranges::max(units) + 1);
  for (std::size_t index = 0; index < splits.size(); ++index) {
    const Split& split = splits[index];
    const std::vector<double> means = merits.take(split.train).column_means();
    const std::size_t single_best = pick(means, means);
    for (std::size_t place = 0; place < split.test.size(); ++place) {
      const auto row = merits.row(split.test[place]);
      const Merits got{row[pick(predictions[index].row(place), means)], row[single_best],
                       std::ranges::max(row)};
      add(by_unit[units[split.test[place]]], got);
      add(validation.merits, got, 1 / tests);
    }
    validation.single_best_on_test += std::ranges::max(merits.take(split.test).column_means()) *
                                      static_cast<double>(split.test.size()) / tests;
  }
  std::tie(validation.low, validation.high) = bootstrap(by_unit, seed);
  return validation;
}

}  // namespace tourney::models
