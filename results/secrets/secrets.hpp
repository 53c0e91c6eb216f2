#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "results/namespace.hpp"

// Licence keys go under a solver's `env`, and results files are published. So no value of `env` is
// stored, nor a solver's echo of one.

namespace tourney::results {

/// What is stored in place of a value, such as "digest-0123456789abcdef".
std::string concealed(std::string_view value);

class Secrets {
 public:
  void add(const std::map<std::string, std::string>& environment);
  /// Overwrites each secret in `text` with as many stars.
  void mask(std::string& text) const;

 private:
  std::vector<std::string> texts_;
};

}  // namespace tourney::results
