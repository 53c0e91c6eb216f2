#pragma once

#include <cmath>

#include "workers/problem/solve_context.hpp"

namespace tourney::workers::minlp {

/// Passes better bounds on to the context, ever more seldom as the run goes on. It takes them as if
/// the model minimised.
class BoundReporter {
 public:
  BoundReporter(Sense sense, SolveContext& context) : sense_(sense), context_(context) {}

  void note(double bound) {
    best_ = std::max(best_, bound);
    if (clock_.elapsed() >= next_) flush();
  }

  void flush() {
    if (best_ <= reported_ || std::abs(best_) >= solver_infinity) return;
    next_ = 1.05 * clock_.elapsed() + Seconds(0.005);
    reported_ = best_;
    context_.report_bound(sign_of(sense_) * best_ + 0.0);
  }

 private:
  Sense sense_;
  SolveContext& context_;
  double best_ = -infinity;
  double reported_ = -infinity;
  Seconds next_{0};
  Stopwatch clock_;
};

}  // namespace tourney::workers::minlp
