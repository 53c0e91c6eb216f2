#pragma once

#include <algorithm>
#include <cmath>

#include "base/values/units.hpp"
#include "results/record/bounds.hpp"

namespace tourney::results {

/// How strictly answers are checked. Each is relative to max(1, |value|), except integrality.
struct Tolerances {
  double feasibility = 1e-5;
  double integrality = 1e-5;
  double contradiction = 1e-4;

  /// Whether `value` is better than `limit` by more than a contradiction takes. False if either is
  /// missing.
  [[nodiscard]] bool passes(Sense sense, double value, double limit) const {
    const double scale = std::max(1.0, std::abs(std::isfinite(value) ? value : 0.0));
    return sign_of(sense) * (limit - value) > contradiction * scale;
  }
};

struct Limits {
  Seconds time{3600};
  double gap = 1e-4;
  double absolute_gap = 1e-6;
  /// Zero stands for the host's share per run.
  Bytes memory;
  int threads = 1;
  /// The distance from the best known value that counts as reaching it, in the primal KPI.
  double target = 0.01;
  /// From SIGINT to SIGKILL. Zero stands for a tenth of the time limit, kept within 2 to 60 s.
  Seconds grace{0};

  /// Whether `bounds` are close enough to count as solved. The slack of a tenth is there because
  /// each solver stops by a formula of its own.
  [[nodiscard]] bool closed(Bounds bounds) const {
    const double scale = std::max(std::abs(bounds.ub), std::abs(bounds.lb)) + gap_epsilon;
    return bounds.finite() &&
           std::abs(bounds.ub - bounds.lb) <= 1.1 * std::max(gap * scale, absolute_gap);
  }

  /// When a solver that has not stopped at its own limit is sent SIGINT.
  [[nodiscard]] Seconds interrupt_time() const {
    return time + std::clamp(time / 50, Seconds(0.25), Seconds(5));
  }

  /// A solution that is handed over within this long of SIGINT counts as found in time.
  [[nodiscard]] Seconds handover_period() const { return std::max(Seconds(0.5), time / 50); }

  [[nodiscard]] Seconds grace_period() const {
    return grace > Seconds(0) ? grace : std::clamp(time / 10, Seconds(2), Seconds(60));
  }
};

}  // namespace tourney::results
