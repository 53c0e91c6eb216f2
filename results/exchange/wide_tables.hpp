#pragma once

#include "results/exchange/assembly.hpp"

namespace tourney::results {

/// CSV files with a row for each instance.
struct WideTables {
  /// Optional.
  std::filesystem::path features;
  /// A column of values for each solver.
  std::filesystem::path performance;
  /// Optional. A column of "train" and "test" for each split, or columns of fold numbers.
  std::filesystem::path splits;
  /// Of the values in `performance`.
  Sense sense = Sense::minimise;
};

/// `library_features` are those to take if the features are a library's own table.
Imported import_wide_tables(const WideTables& files,
                            const std::vector<std::string>& library_features);

}  // namespace tourney::results
