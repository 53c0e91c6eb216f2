#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

#include "results/record/limits.hpp"

namespace tourney {

/// Thrown by a built-in solver that cannot take this instance with these options.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A built-in solver's link to its run: its settings, when to stop, and where to report.
class SolveContext {
 public:
  /// `stop` is raised from outside at the time limit or on SIGINT.
  SolveContext(Limits limits, std::int64_t seed, std::map<std::string, std::string> options,
               const std::atomic<bool>& stop)
      : limits_(limits), seed_(seed), options_(std::move(options)), stop_(stop) {}
  virtual ~SolveContext() = default;

  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] std::int64_t seed() const { return seed_; }
  /// Every declared option has a value, already checked.
  [[nodiscard]] const std::string& choice(const std::string& option) const {
    return options_.at(option);
  }
  [[nodiscard]] int number(const std::string& option) const { return std::stoi(choice(option)); }

  /// Cheap, and safe in any thread.
  [[nodiscard]] const std::atomic<bool>& stop() const { return stop_; }

  /// The value of each better solution, as soon as it is found.
  virtual void report_incumbent(double objective) = 0;

 private:
  Limits limits_;
  std::int64_t seed_;
  std::map<std::string, std::string> options_;
  const std::atomic<bool>& stop_;
};

}  // namespace tourney
