#include "orchestrator/budget/cpu_budget.hpp"

#include <algorithm>

#include "results/analysis/caps.hpp"

namespace tourney::orchestrator {
namespace {

/// Kept back for the time that the last solvers take to stop.
constexpr double reserve = 0.01;

/// Once the limit has to be shortened, time is better spent on it than on the losers.
constexpr double short_factor = 3;
constexpr double hopeless_share = 0.3;

std::vector<CapRule> ladder_for(const Settings& settings) {
  const Budget& budget = settings.budget;
  const Seconds limit = settings.limits.time;
  if (budget.cpu_hours == 0) return {{limit, budget.factor > 0 ? budget.factor : infinity}};
  std::vector<CapRule> ladder{{limit}, {limit, 100}, {limit, 30}, {limit, Budget::frugal_factor}};
  for (Seconds shorter = limit; shorter >= CpuBudget::min_grant; shorter *= 0.85) {
    ladder.push_back({shorter, short_factor, hopeless_share});
  }
  return ladder;
}

}  // namespace

Seconds CapRule::cap(Seconds winning_time, bool hopeless) const {
  return std::min(limit_for(hopeless), cap_after(winning_time, factor));
}

CpuBudget::CpuBudget(const Settings& settings, Seconds spent, std::size_t runs)
    : limits_(settings.limits),
      ladder_(ladder_for(settings)),
      left_(settings.budget.cpu_hours > 0
                ? (Seconds(3600 * (1 - reserve) * settings.budget.cpu_hours) - spent) /
                      limits_.threads
                : Seconds(infinity)),
      ungranted_(static_cast<double>(runs)),
      unstarted_(ungranted_),
      sample_(ladder_.size()),
      owed_(ladder_.size()),
      caution_(std::min(20.0, 1 + unstarted_ / 50)) {
  choose();
}

void CpuBudget::count(std::span<const RunEstimate> runs, int sign) {
  for (const RunEstimate& run : runs) {
    sampled_ += sign;
    unstarted_ -= run.finished ? 0 : sign;
    for (std::size_t rung = 0; rung < ladder_.size(); ++rung) {
      const CapRule& cap_rule = ladder_[rung];
      const Seconds cap = std::max(cap_rule.cap(run.winning_time, run.hopeless),
                                   std::min(run.unaware, cap_rule.limit_for(run.hopeless)));
      sample_[rung] += sign * std::min(run.needs, cap);
      if (!run.finished) owed_[rung] += sign * cap;
    }
  }
  if (sign > 0) choose();
}

void CpuBudget::choose() {
  const auto forecast = [&](std::size_t rung) {
    const Seconds mean = (sample_[rung] + caution_ * ladder_[rung].limit) / (sampled_ + caution_);
    return owed_[rung] + unstarted_ * mean;
  };
  for (rung_ = 0; rung_ + 1 < ladder_.size() && forecast(rung_) > left_;) ++rung_;
}

void CpuBudget::grant(Seconds& granted, Seconds wanted) {
  const bool first = granted == Seconds(0);
  if (first) ungranted_ -= 1;
  const Seconds free = left_ - granted_ - ungranted_ * min_grant;
  // Crumbs are not handed out: rounding would make up for each with another.
  const Seconds raised =
      std::max({granted, min_grant, std::min(wanted, free < min_grant ? granted : granted + free)});
  granted_ += raised - granted;
  granted = raised;
}

void CpuBudget::settle(Seconds granted, Seconds cost) {
  if (granted == Seconds(0)) ungranted_ -= 1;
  granted_ -= granted;
  left_ -= cost / limits_.threads;
  unstarted_ -= 1;
}

}  // namespace tourney::orchestrator
