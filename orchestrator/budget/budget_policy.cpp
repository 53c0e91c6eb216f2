#include "orchestrator/budget/budget_policy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"

namespace tourney::orchestrator {

void require_enough(const Results& results, std::size_t runs) {
  const double hours = results.settings.budget.cpu_hours;
  const double spent = total_cost(results).count() / 3600;
  const double min = static_cast<double>(runs) * results.settings.limits.threads *
                     CpuBudget::min_grant.count() / 3600;
  if (hours == 0 || runs == 0 || spent + min <= hours) return;
  throw InputError(fmt::format(
      "a budget of {:g} CPU hours{} leaves less than {} for each of {}; raise it", hours,
      spent > 0 ? fmt::format(", of which the stored runs have used {:.4g},", spent) : "",
      format_duration(CpuBudget::min_grant), counted(runs, "run")));
}

BudgetPolicy::BudgetPolicy(Results& results, std::span<const PlannedRun> planned, Seconds wasted)
    : results_(results),
      planned_(planned),
      wasted_(wasted),
      cpu_budget_(results.settings, total_cost(results) + wasted, planned.size()),
      predictor_(results),
      rounds_(results.instances.size()),
      tasks_(planned.size()),
      order_(planned.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  for (std::size_t task = 0; task < planned.size(); ++task) {
    Round& round = rounds_[planned[task].instance];
    if (round.end == 0) round.first = task;
    round.end = task + 1;
  }
  for (const StoredRun& run : results.runs) {
    Round& round = rounds_[run.instance_index];
    round.runs.emplace_back(results.index_of(run), Seconds(0));
    const auto own = planned.subspan(round.first, round.end - round.first);
    const auto key = [](const PlannedRun& each) { return std::pair(each.solver, each.seed); };
    const auto again =
        std::ranges::lower_bound(own, std::pair(run.solver_index, run.seed), {}, key);
    if (again != own.end() && key(*again) == std::pair(run.solver_index, run.seed)) {
      tasks_[round.first + (again - own.begin())].stored = results.index_of(run);
    }
  }
  for (std::size_t instance = 0; instance < rounds_.size(); ++instance) {
    Round& round = rounds_[instance];
    audit_round(round);
    if (round.end > 0 || round.runs.empty()) continue;
    count(round, 1);
    learn_from(instance);
  }
  results.runs.reserve(results.runs.size() + planned.size());
}

void BudgetPolicy::audit_round(Round& round) const {
  std::vector<const StoredRun*> runs;
  runs.reserve(round.runs.size());
  for (const auto& [index, unaware] : round.runs) runs.push_back(&results_.runs[index]);
  round.winning = WinningTimes(results_, runs);
}

void BudgetPolicy::count(const Round& round, int sign) {
  if (results_.settings.budget.cpu_hours == 0) return;
  std::vector<RunEstimate> estimates;
  for (const auto& [index, unaware] : round.runs) {
    const Run& run = results_.runs[index];
    estimates.push_back({run.status == Status::capped ? Seconds(infinity) : run.time, unaware,
                         round.winning.of(run.seed), round.hopeless, true});
  }
  for (std::size_t task = round.first; task < round.end; ++task) {
    if (tasks_[task].finished) continue;
    estimates.push_back(
        {.winning_time = round.winning.of(planned_[task].seed), .hopeless = round.hopeless});
  }
  cpu_budget_.count(estimates, sign);
}

void BudgetPolicy::learn_from(std::size_t instance) {
  const Round& round = rounds_[instance];
  std::vector<double> scores(results_.solvers.size());
  for (const auto& [index, unaware] : round.runs) {
    const StoredRun& run = results_.runs[index];
    const Seconds winning = std::min(run.time, round.winning.of(run.seed));
    if (is_solved(run.status))
      scores[run.solver_index] += (1 + winning.count()) / (1 + run.time.count());
  }
  // That nobody solved it in the little time it got would only confirm the guess.
  if (!round.hopeless || std::ranges::max(scores) > 0)
    predictor_.learn(instance, std::move(scores));
}

BudgetPolicy::Round& BudgetPolicy::start(std::size_t task) {
  Round& round = rounds_[planned_[task].instance];
  if (std::exchange(round.started, true)) return round;
  const WinnerPrediction prediction = predictor_.of(planned_[task].instance);
  round.hopeless = results_.settings.budget.cpu_hours > 0 && prediction.unsolved > 0.7 &&
                   std::ranges::none_of(round.runs, [&](const auto& run) {
                     return is_solved(results_.runs[run.first].status);
                   });
  std::ranges::stable_sort(
      std::span(order_).subspan(round.first, round.end - round.first), {}, [&](std::size_t each) {
        return std::pair(planned_[each].seed, -prediction.promise[planned_[each].solver]);
      });
  count(round, 1);
  return round;
}

std::size_t BudgetPolicy::at(std::size_t index) {
  start(index);
  return order_[index];
}

Seconds BudgetPolicy::cap(std::size_t task) {
  const Round& round = start(task);
  const Seconds wanted =
      cpu_budget_.cap_rule().cap(round.winning.of(planned_[task].seed), round.hopeless);
  Seconds& granted = tasks_[task].granted;
  cpu_budget_.grant(granted, wanted);
  const Seconds cap = std::min(granted, std::max(wanted, CpuBudget::min_grant));
  return cap < results_.settings.limits.time ? cap : Seconds(infinity);
}

void BudgetPolicy::annotate(std::size_t task, Run& run) const {
  if (run.status != Status::capped) return;
  const bool rival = results_.settings.budget.cpu_hours == 0 ||
                     rounds_[planned_[task].instance].winning.had_rival(run);
  run.cause = rival ? Cause::rival_solved : Cause::budget_spent;
  run.note = (rival ? "another solver had solved it" : "to keep within the budget") +
             (run.note.empty() ? "" : "; " + run.note);
}

bool BudgetPolicy::is_setback(std::size_t task, const Run& run) const {
  if (tasks_[task].stored == none || run.status != Status::capped) return false;
  const Run& stored = results_.runs[tasks_[task].stored];
  return stored.status != Status::failed && stored.status != Status::wrong &&
         stored.time > run.time;
}

void BudgetPolicy::add(std::size_t task, StoredRun run) {
  Round& round = start(task);
  TaskState& state = tasks_[task];
  const Limits& limits = results_.settings.limits;
  count(round, -1);
  cpu_budget_.settle(state.granted, cost_of(run, limits));
  state.finished = true;
  if (is_setback(task, run)) {
    wasted_ += cost_of(run, limits);
  } else {
    if (state.stored != none) wasted_ += cost_of(results_.runs[state.stored], limits);
    std::erase_if(round.runs, [&](const auto& each) { return each.first == state.stored; });
    const Seconds winning = round.winning.of(run.seed);
    const bool unaware = winning == Seconds(infinity) ||
                         run.time > 1.01 * cpu_budget_.cap_rule().cap(winning, false);
    round.runs.emplace_back(results_.runs.size(), unaware ? run.time : Seconds(0));
    run.instance_index = planned_[task].instance;
    run.solver_index = planned_[task].solver;
    results_.runs.push_back(std::move(run));
    audit_round(round);
  }
  count(round, 1);
  const auto own = std::span(tasks_).subspan(round.first, round.end - round.first);
  if (std::ranges::all_of(own, &TaskState::finished)) learn_from(planned_[task].instance);
}

}  // namespace tourney::orchestrator
