#include "models/validation/importance.hpp"

#include <oneapi/tbb/parallel_for.h>

#include "models/validation/validation.hpp"

// Permutation importance (Breiman, 2001) measures how much a model relies on a feature. Shuffling
// the feature among the test instances keeps its distribution but destroys its information, and the
// picks get worse by as much as it mattered.

namespace tourney::models {

std::vector<double> permutation_losses(const Model& model, const Dataset& data, const Split& split,
                                       std::uint64_t seed) {
  // Every feature costs a prediction of the whole sample, so the sample is kept small.
  constexpr std::size_t max_sample = 500;
  Random random(seed);
  Rows rows = sample_rows(split.test.size(), max_sample, random);
  for (std::uint32_t& row : rows) row = split.test[row];
  const Dataset test = data.take(rows);
  const std::vector<double> means = data.merits.take(split.train).column_means();
  const auto mean_merit = [&](const Matrix& features) {
    const Matrix predictions = model.predict(features);
    double sum = 0;
    for (std::size_t row = 0; row < test.size(); ++row) {
      sum += test.merits(row, pick(predictions.row(row), means));
    }
    return sum / static_cast<double>(test.size());
  };
  const double intact = mean_merit(test.features);
  std::vector<double> losses(test.features.columns);
  tbb::parallel_for(std::size_t{0}, losses.size(), [&](std::size_t feature) {
    Rows donors = rows;
    Random(seed, 1 + feature).shuffle(donors);
    Matrix shuffled = test.features;
    for (std::size_t row = 0; row < test.size(); ++row) {
      shuffled(row, feature) = data.features(donors[row], feature);
    }
    if (shuffled.values != test.features.values) losses[feature] = intact - mean_merit(shuffled);
  });
  return losses;
}

}  // namespace tourney::models
