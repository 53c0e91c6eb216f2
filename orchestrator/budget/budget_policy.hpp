#pragma once

#include <span>
#include <vector>

#include "orchestrator/budget/cpu_budget.hpp"
#include "orchestrator/budget/winner_predictor.hpp"
#include "orchestrator/campaign/plan.hpp"
#include "results/analysis/caps.hpp"

namespace tourney::orchestrator {

/// Spends a campaign's budget on planned runs, its tasks: it decides which starts next, and when
/// each must stop. It sees only the results so far and has no clock, so a live campaign and a
/// replay use it alike.
class BudgetPolicy {
 public:
  /// `results` must be arranged, and from now on gain runs only through `add`. `planned` are as
  /// `order_runs` leaves them. `wasted` was spent on runs that the results no longer hold.
  BudgetPolicy(Results& results, std::span<const PlannedRun> planned, Seconds wasted);

  /// The task for each place in turn: an instance's runs together, the likeliest winner first.
  std::size_t at(std::size_t index);
  /// How long the task may run; infinite for the whole time limit.
  Seconds cap(std::size_t task);

  /// Says in a capped run's note why it was.
  void annotate(std::size_t task, Run& run) const;
  /// Whether the task's run tells less than the stored one that it was to replace.
  [[nodiscard]] bool is_setback(std::size_t task, const Run& run) const;
  /// Takes the task's run, and adds it to the results unless it is a setback.
  void add(std::size_t task, StoredRun run);

  /// What it was given, and what the runs replaced or dropped since had cost.
  [[nodiscard]] Seconds wasted() const { return wasted_; }

 private:
  static constexpr std::size_t none = -1;

  /// An instance.
  struct Round {
    /// Its tasks.
    std::size_t first = 0;
    std::size_t end = 0;
    /// Its current runs, by their places in the results, and how long each ran unaware of a winner.
    std::vector<std::pair<std::size_t, Seconds>> runs;
    WinningTimes winning;
    bool started = false;
    bool hopeless = false;
  };
  struct TaskState {
    Seconds granted{0};
    /// The place in the results of the run that it replaces.
    std::size_t stored = none;
    bool finished = false;
  };

  Round& start(std::size_t task);
  void audit_round(Round& round) const;
  void count(const Round& round, int sign);
  void learn_from(std::size_t instance);

  Results& results_;
  std::span<const PlannedRun> planned_;
  Seconds wasted_;
  CpuBudget cpu_budget_;
  WinnerPredictor predictor_;
  std::vector<Round> rounds_;
  std::vector<TaskState> tasks_;
  std::vector<std::size_t> order_;
};

/// Throws InputError if the results' budget, less what their runs have cost, cannot start that many
/// more.
void require_enough(const Results& results, std::size_t runs);

}  // namespace tourney::orchestrator
