#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>
#include "base/values/units.hpp"
#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

struct SolveOptions {
  std::filesystem::path instance;
  /// Empty for the one that the file's name shows.
  std::string format;
  std::string solver;
  std::filesystem::path selector;
  /// Whether to run any command that the selector's file holds.
  bool trust = false;
  /// A campaign file whose solvers the selector may run.
  std::filesystem::path campaign;
  std::vector<std::string> settings;
  /// Each replaces the default, or the limit that the selector was learned under.
  std::optional<Seconds> time;
  std::optional<double> gap;
  std::optional<Bytes> memory;
  std::optional<int> threads;
  std::int64_t seed = 1;
  bool json = false;
  bool certify = false;
  bool explain = false;
  std::filesystem::path output;
};

}  // namespace tourney::orchestrator
