#pragma once

#include <cmath>

#include "workers/problem/solve_context.hpp"

namespace tourney::workers::minlp {

/// The next report waits until the elapsed time has grown by this factor and this pause. The number
/// of reports thus grows only with the logarithm of the time.
inline constexpr double report_time_growth = 1.05;
inline constexpr double min_report_pause_seconds = 0.005;

/// Passes better dual bounds on to the context, ever more seldom as the run goes on. It takes them
/// as if the model minimised.
class BoundReporter {
 public:
  BoundReporter(Sense sense, SolveContext& context) : sense_(sense), context_(context) {}

  void note(double bound) {
    best_ = std::max(best_, bound);
    if (clock_.elapsed() >= next_) flush();
  }

  /// Reports the best bound now, unless it has been reported or stands for infinity.
  void flush() {
    if (best_ <= reported_ || std::abs(best_) >= solver_infinity) return;
    next_ = report_time_growth * clock_.elapsed() + Seconds(min_report_pause_seconds);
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
