// learner-benchmark forest|network FEATURES.csv SCORES.csv SPLITS.csv
//
// Prints the seconds that one thread takes over the splits, and the mean squared error. learning.py
// compares them with other programs'.

#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>

#include <cmath>

#include "base/values/units.hpp"
#include "models/learners/forest.hpp"
#include "models/learners/network.hpp"
#include "orchestrator/namespace.hpp"
#include "results/exchange/csv.hpp"

namespace {

using namespace tourney;
using namespace tourney::orchestrator;
using namespace tourney::models;

Matrix read_matrix(const char* file) {
  const Sheet sheet = read_csv(file);
  Matrix matrix(sheet.rows.size(), sheet.width());
  for (std::size_t index = 0; index < matrix.values.size(); ++index) {
    matrix.values[index] = sheet.number(sheet.rows[index / matrix.columns], index % matrix.columns);
  }
  return matrix;
}

void measure(std::string_view learner, const Matrix& features, const Matrix& scores,
             const Matrix& in_test) {
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  const Stopwatch clock;
  double squares = 0;
  double count = 0;
  for (std::size_t split = 0; split < in_test.columns; ++split) {
    Rows train, test;
    for (std::uint32_t row = 0; row < in_test.rows; ++row) {
      (in_test(row, split) != 0 ? test : train).push_back(row);
    }
    const ModelPointer model =
        learner == "forest"
            ? fit_forest(features.take(train), scores.take(train), {.scale = Scale::raw}, 1)
            : fit_network(features.take(train), scores.take(train), {.iterations = 100}, 1);
    const Matrix predictions = model->predict(features.take(test));
    const Matrix truth = scores.take(test);
    for (std::size_t index = 0; index < truth.values.size(); ++index, ++count) {
      squares += std::pow(predictions.values[index] - truth.values[index], 2);
    }
  }
  fmt::print("{} {}\n", clock.elapsed().count(), squares / count);
}

}  // namespace

int main(int count, char** arguments) {
  try {
    if (count != 5) {
      throw std::invalid_argument("usage: learner-benchmark forest|network FEATURES SCORES SPLITS");
    }
    measure(arguments[1], read_matrix(arguments[2]), read_matrix(arguments[3]),
            read_matrix(arguments[4]));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
