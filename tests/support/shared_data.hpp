#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tests/support/namespace.hpp"

namespace tourney::testing {

std::filesystem::path source_folder();

/// The public instances and results, which lie beside the checkout or in TOURNEY_DATA.
std::filesystem::path shared_data(const std::string& name = "");

/// In order of name.
std::vector<std::filesystem::path> shared_files(const std::string& folder);

using CsvRow = std::map<std::string, std::string>;
/// For clean files with no quoting.
std::vector<CsvRow> read_plain_csv(const std::filesystem::path& file, char separator = ',');

bool in_ci();

}  // namespace tourney::testing

/// Skips the test unless `condition` holds; in CI it fails instead.
#define SKIP_UNLESS(condition, what)                                      \
  if (!(condition)) {                                                     \
    if (::tourney::testing::in_ci()) FAIL() << "CI must have " << (what); \
    GTEST_SKIP() << "this test needs " << (what);                         \
  }                                                                       \
  static_assert(true)

#define NEEDS_SHARED_DATA()                                               \
  SKIP_UNLESS(std::filesystem::exists(::tourney::testing::shared_data()), \
              "the public data in " + ::tourney::testing::shared_data().string())
