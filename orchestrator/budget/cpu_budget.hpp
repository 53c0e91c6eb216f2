#pragma once

#include <span>
#include <vector>

#include "orchestrator/namespace.hpp"
#include "results/record/settings.hpp"

namespace tourney::orchestrator {

/// One way to save time.
struct CapRule {
  Seconds limit{infinity};
  double factor = infinity;
  /// The share of the limit for an instance that nobody is likely to solve.
  double hopeless_share = 1;

  [[nodiscard]] Seconds limit_for(bool hopeless) const {
    return limit * (hopeless ? hopeless_share : 1);
  }
  [[nodiscard]] Seconds cap(Seconds winning_time, bool hopeless) const;
};

/// What is known of one run of an instance that has been started.
struct RunEstimate {
  /// When it ends by itself; infinite if that is not known.
  Seconds needs{infinity};
  /// How long it ran before it could know of a winner.
  Seconds unaware{0};
  Seconds winning_time{infinity};
  bool hopeless = false;
  bool finished = false;
};

/// Chooses the most generous thrift under which a campaign is forecast to keep its budget, and
/// grants no time that the budget lacks. Its times are those of runs, whatever their threads.
class CpuBudget {
 public:
  /// The least that any run is given.
  static constexpr Seconds min_grant{0.05};

  /// `spent` is in seconds of one core; `runs` are still to do.
  CpuBudget(const Settings& settings, Seconds spent, std::size_t runs);

  [[nodiscard]] const CapRule& cap_rule() const { return ladder_[rung_]; }

  /// Adds a started instance's runs to the forecast, or with a sign of -1 takes them out again.
  void count(std::span<const RunEstimate> runs, int sign);
  /// Raises `granted`, which starts at zero, towards `wanted`.
  void grant(Seconds& granted, Seconds wanted);
  /// A run has ended at this cost, in seconds of one core.
  void settle(Seconds granted, Seconds cost);

 private:
  void choose();

  Limits limits_;
  /// From the most generous down. Without a fixed budget there is one.
  std::vector<CapRule> ladder_;
  std::size_t rung_ = 0;
  Seconds left_;
  Seconds granted_{0};
  /// Runs that have no grant yet, and those whose instance has not been started.
  double ungranted_;
  double unstarted_;
  /// For each thrift: what the started instances would have cost under it, and what their
  /// unfinished runs still would. Whatever is unknown is taken at its worst.
  std::vector<Seconds> sample_;
  std::vector<Seconds> owed_;
  double sampled_ = 0;
  double caution_;
};

}  // namespace tourney::orchestrator
