#pragma once

#include "results/exchange/assembly.hpp"

// This file imports results from wide CSV tables, which have a row for each instance and a column
// for each solver.

namespace tourney::results {

/// These are the files to import. Only `performance` is required.
struct WideTables {
  /// This has a column for each feature.
  std::filesystem::path features;
  /// This has a column of values for each solver.
  std::filesystem::path performance;
  /// This has a column of "train" and "test" for each split, or columns of fold numbers.
  std::filesystem::path splits;
  /// This says whether lower or higher values in `performance` are better.
  Sense sense = Sense::minimise;
};

/// Imports the tables. add_feature_table() explains `library_features`. Throws InputError if a
/// table is malformed or ambiguous.
Imported import_wide_tables(const WideTables& files,
                            const std::vector<std::string>& library_features);

}  // namespace tourney::results
