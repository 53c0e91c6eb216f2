#pragma once

#include <algorithm>

#include "workers/namespace.hpp"

namespace tourney::workers::minlp {

/// A Yield is a share of the gap that was closed, and the microseconds of work that it took.
struct Yield {
  double gap_share = 0;
  double work = 0;

  /// Adds another, and lets this one fade by a factor.
  void blend(Yield other, double fading) {
    *this = {fading * gap_share + other.gap_share, fading * work + other.work};
  }
};

/// Decides how often an optional step runs in the nodes. It runs ever more seldom while it closes
/// the gap more slowly than branching would, and more often again once it does better.
class Ration {
 public:
  /// Counts one chance to run, and tells whether to take it.
  bool due() { return --wait_ < 0; }

  /// Records what the step gave when it ran, and what branching has been giving.
  void record(Yield step, Yield branching) {
    recent_.blend(step, fading);
    const bool earned =
        recent_.gap_share * branching.work > min_yield_share * branching.gap_share * recent_.work;
    pause_ = earned ? pause_ / 2 : std::min(max_pause, 2 * pause_ + 1);
    wait_ = pause_;
  }

 private:
  /// A step is judged by its last few runs.
  static constexpr double fading = 0.7;
  /// It must yield this share of what branching does, which is less than 1 because branching
  /// doubles the nodes.
  static constexpr double min_yield_share = 0.4;
  /// It sits out at most this many chances, since it may begin to pay deeper in the tree.
  static constexpr int max_pause = 2000;

  Yield recent_;
  int pause_ = 0;
  int wait_ = 0;
};

}  // namespace tourney::workers::minlp
