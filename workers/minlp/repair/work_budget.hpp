#pragma once

#include <stdexcept>

#include "workers/namespace.hpp"

// How a repair gives up. It counts work and not time, so that its result is the same on any
// machine.

namespace tourney::workers::minlp::repair {

/// Ends a repair. Its text is the reason for the user.
class Unrepairable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Counts the work of one repair, in units of about one multiplication in a factorisation.
class WorkBudget {
 public:
  /// Handling a node of an expression or an entry of a matrix takes about this many units.
  static constexpr double visit = 20;

  /// Throws Unrepairable past the limit.
  void spend(double units) {
    spent_ += units;
    if (spent_ > limit) throw Unrepairable("the repair would take too long on this model");
  }

 private:
  /// This much work takes one core from 15 to 30 s.
  static constexpr double limit = 6e9;
  double spent_ = 0;
};

}  // namespace tourney::workers::minlp::repair
