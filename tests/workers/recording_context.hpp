#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/support/namespace.hpp"
#include "workers/problem/problem.hpp"

namespace tourney::testing {

/// Keeps what a built-in solver reports. Options that are not given have their defaults.
class RecordingContext : public SolveContext {
 public:
  using Options = std::map<std::string, std::string>;

  RecordingContext(const BuiltinSpec& spec, Options options, const Limits& limits)
      : SolveContext(limits, 1, with_defaults(spec, std::move(options)), stopped) {}

  void report_incumbent(double objective) override { incumbent = objective; }
  void report_bound(double proven) override { bounds.push_back(proven); }
  void report_infeasible() override { infeasible = true; }
  void report_unbounded() override { unbounded = true; }

  double incumbent = missing;
  std::vector<double> bounds;
  bool infeasible = false;
  bool unbounded = false;
  std::atomic<bool> stopped = false;

 private:
  static Options with_defaults(const BuiltinSpec& spec, Options options) {
    for (const OptionSpec& option : spec.options)
      options.emplace(option.name, option.default_value);
    return options;
  }
};

}  // namespace tourney::testing
