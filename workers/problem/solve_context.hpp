#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "results/record/limits.hpp"
#include "workers/namespace.hpp"

namespace tourney::workers {

/// Thrown by a built-in solver that cannot take this instance with these options.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Thrown in its place when a higher memory limit would let the solver take the instance.
class NeedsMemory : public Unsupported {
 public:
  using Unsupported::Unsupported;
};

/// One process's part in a run that is spread over several, which all take the same steps.
struct Share {
  std::size_t index = 0;
  std::size_t count = 1;
  /// Each gives a list of one length, and gets the lexicographically least. Empty if it is alone.
  std::function<void(std::vector<std::int64_t>&)> min = {};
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
  /// "all" is the largest number.
  [[nodiscard]] int number(const std::string& option) const {
    return choice(option) == "all" ? std::numeric_limits<int>::max() : std::stoi(choice(option));
  }
  [[nodiscard]] double real(const std::string& option) const { return std::stod(choice(option)); }
  [[nodiscard]] bool flag(const std::string& option) const { return choice(option) == "true"; }

  [[nodiscard]] Seconds time_left() const { return limits_.time - clock_.elapsed(); }
  [[nodiscard]] virtual Share share() const { return {}; }

  /// Cheap, and safe in any thread.
  [[nodiscard]] const std::atomic<bool>& stop() const { return stop_; }

  /// The value of each better solution, as soon as it is found.
  virtual void report_incumbent(double objective) = 0;
  /// Each better proven bound.
  virtual void report_bound(double bound) = 0;
  /// The proof that there is no solution, or no best one. Only a family that has such instances
  /// needs a context that passes them on.
  virtual void report_infeasible() {}
  virtual void report_unbounded() {}

 private:
  Limits limits_;
  std::int64_t seed_;
  std::map<std::string, std::string> options_;
  const std::atomic<bool>& stop_;
  Stopwatch clock_;
};

}  // namespace tourney::workers
