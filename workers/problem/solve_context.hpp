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

// This is all that a built-in solver sees of its run. `BuiltinSolver`, in problem.hpp, states what
// the solver must do in return.

namespace tourney::workers {

/// A built-in solver throws this if it cannot take this instance with these options. The run's
/// status is then `unsupported`, and its note has the message, which should give the reason.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A solver throws this instead if a higher memory limit would let it take the instance. A campaign
/// does such a run again when its default memory limit has grown.
class NeedsMemory : public Unsupported {
 public:
  using Unsupported::Unsupported;
};

/// A Share is one process's part in a run that is spread over several. They all take the same
/// steps, and divide the work of each step among them by `index`, which is below `count`.
struct Share {
  std::size_t index = 0;
  std::size_t count = 1;
  /// Replaces the list with the lexicographically smallest of all the processes' lists. It waits
  /// for the others, so each must call it equally often, with lists of equal length. The function
  /// is empty if the process is alone.
  std::function<void(std::vector<std::int64_t>&)> min = {};
};

/// A SolveContext gives a built-in solver its limits, seed and options, tells it when to stop, and
/// takes its reports. The reports must come from one thread at a time.
class SolveContext {
 public:
  /// The caller raises `stop` at the time limit or on SIGINT, and keeps it alive as long as the
  /// context. The clock of `time_left` starts here.
  SolveContext(Limits limits, std::int64_t seed, std::map<std::string, std::string> options,
               const std::atomic<bool>& stop)
      : limits_(limits), seed_(seed), options_(std::move(options)), stop_(stop) {}
  virtual ~SolveContext() = default;

  /// Returns the run's limits. The solver may stop once its gap is within `gap` or `absolute_gap`,
  /// and should use at most `threads` threads. It is killed if it uses more than `memory`.
  [[nodiscard]] const Limits& limits() const { return limits_; }
  /// Returns the seed that all of the solver's random numbers must come from, so that a run can be
  /// repeated.
  [[nodiscard]] std::int64_t seed() const { return seed_; }

  /// Returns the value of an option as text. Every option in the solver's spec has a value, which
  /// is the user's or the default, and has been checked against the spec. This and the next three
  /// functions throw std::out_of_range for an unknown name.
  [[nodiscard]] const std::string& choice(const std::string& option) const {
    return options_.at(option);
  }
  /// Returns the value of an integer option, where "all" stands for the largest int.
  [[nodiscard]] int number(const std::string& option) const {
    return choice(option) == "all" ? std::numeric_limits<int>::max() : std::stoi(choice(option));
  }
  /// Returns the value of an option that the spec declares `fractional`.
  [[nodiscard]] double real(const std::string& option) const { return std::stod(choice(option)); }
  /// Returns the value of an option whose choices are "true" and "false".
  [[nodiscard]] bool flag(const std::string& option) const { return choice(option) == "true"; }

  /// Returns the wall time until the limit, which is negative once that has passed. Reading the
  /// instance counts towards the limit.
  [[nodiscard]] Seconds time_left() const { return limits_.time - clock_.elapsed(); }
  /// Returns this process's part of the run. That is the whole run, unless the solver's spec says
  /// `spreads` and `tourney solve` was started under MPI.
  [[nodiscard]] virtual Share share() const { return {}; }

  /// Returns the flag that tells the solver to return its best solution now. Reading it is cheap
  /// and is safe in any thread, so inner loops may poll it.
  [[nodiscard]] const std::atomic<bool>& stop() const { return stop_; }

  /// Reports the objective of a better solution, in the instance's own sense. Call it as soon as
  /// the solution is found, since the run's history is timed by these calls. The run is judged
  /// `wrong` if the last value reported is better than the solution that the solver returns.
  virtual void report_incumbent(double objective) = 0;
  /// Reports a better dual bound, in the instance's own sense. The last one counts, and only if the
  /// solver's spec says `proves`. A run is `optimal` when this bound closes the gap to its
  /// solution; there is no other way to claim that.
  virtual void report_bound(double bound) = 0;
  /// These report that the solver has proved the instance infeasible or unbounded, which counts
  /// only if its spec says `proves`. A context may ignore them if its problem type has no such
  /// instances.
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
