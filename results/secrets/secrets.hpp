#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "results/namespace.hpp"

// Licence keys go under a solver's `env`, and results files are published. So no value of `env` is
// stored, nor a solver's echo of one.

namespace tourney::results {

/// Returns what is stored in place of `value`, such as "digest-0123456789abcdef".
std::string concealed(std::string_view value);

/// Collects the values of environment variables, and masks them in text that is to be stored.
class Secrets {
 public:
  /// Adds the values as secrets. Each is split at line ends and at placeholders such as {instance},
  /// and pieces too short to be a key are ignored.
  void add(const std::map<std::string, std::string>& environment);
  /// Overwrites each secret in `text` with as many stars.
  void mask(std::string& text) const;

 private:
  std::vector<std::string> texts_;
};

}  // namespace tourney::results
