#pragma once

#include "results/exchange/assembly.hpp"

namespace tourney {

/// CSV files with a row for each instance.
struct WideTables {
  std::filesystem::path features;
  /// A column of KPIs for each solver; lower is better.
  std::filesystem::path performance;
  /// Optional. A column of "train" and "test" for each split, or columns of fold numbers.
  std::filesystem::path splits;
};

/// `library_features` are those to take if the features are a library's own table.
Imported import_wide_tables(const WideTables& files,
                            const std::vector<std::string>& library_features);

}  // namespace tourney
