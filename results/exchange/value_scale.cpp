#include "results/exchange/value_scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text/input_error.hpp"
#include "results/analysis/metrics.hpp"

namespace tourney::results {
namespace {

/// The span is this many times the greatest distance from a best value. The worst value then scores
/// a half, and a score of 0 still means that a run has no value.
constexpr double span_factor = 2;
/// A run with no value costs this many times the worst value, on the model of PAR10.
constexpr double penalty_factor = 10;
/// Sums of values up to this size, and the penalties for them, stay finite.
constexpr double largest_value = 1e300;

/// Returns the run's value as a cost, or infinity if it has none. In a file that holds only KPIs,
/// those are the values.
double cost_of(const Run& run) {
  if (std::isfinite(run.objective())) return sign_of(run.sense) * run.objective();
  return std::isfinite(run.given_kpi) ? run.given_kpi : infinity;
}

/// Returns each solver's mean value over the rounds that the scores compare, which are those that
/// every solver has run and in which some solver has a value. Each instance counts once.
std::vector<double> mean_values(const Results& results, const ValueScale& scale) {
  std::vector<double> means(results.solvers.size());
  double instances = 0;
  for (const auto runs : results.runs_by_instance()) {
    std::map<std::int64_t, std::vector<const StoredRun*>> rounds;
    for (const StoredRun& run : runs) rounds[run.seed].push_back(&run);
    std::erase_if(rounds, [&](const auto& round) {
      return round.second.size() < means.size() ||
             std::ranges::all_of(round.second, [](auto* run) { return std::isinf(cost_of(*run)); });
    });
    instances += rounds.empty() ? 0 : 1;
    for (const auto& [seed, round] : rounds) {
      for (const StoredRun* run : round) {
        means[run->solver_index] +=
            scale.value_or_penalty(*run) / static_cast<double>(rounds.size());
      }
    }
  }
  if (instances == 0) return {};
  for (double& mean : means) mean /= instances;
  return means;
}

std::string ranking_in_words(const Results& results, const ValueScale& scale) {
  const std::vector<double> means = mean_values(results, scale);
  std::multimap<double, std::string> ranking;
  for (std::size_t solver = 0; solver < means.size(); ++solver) {
    ranking.emplace(sign_of(results.runs.front().sense) * means[solver],
                    fmt::format("{} {:.6g}", results.solvers[solver].name, means[solver]));
  }
  std::string words =
      "a value is negative or a best value is 0, so ratios mean nothing and the scores rank the "
      "solvers by their mean value";
  const char* separator = ": ";
  for (const auto& [cost, entry] : ranking) words += std::exchange(separator, ", ") + entry;
  if (std::ranges::count(results.runs, infinity, cost_of) > 0) {
    words += "; a run with no value counts as worse than any other";
  }
  return words;
}

}  // namespace

ValueScale::ValueScale(const Results& results) {
  for (const StoredRun& run : results.runs) {
    double& lowest = min_costs_.try_emplace({run.instance_index, run.seed}, infinity).first->second;
    lowest = std::min(lowest, cost_of(run));
  }
  for (const StoredRun& run : results.runs) {
    const double cost = cost_of(run);
    if (std::isinf(cost)) continue;
    greatest_cost_ = std::max(greatest_cost_, cost);
    span_ = std::max(span_, span_factor * (cost - min_cost(run)));
    by_mean_value_ = by_mean_value_ || sign_of(run.sense) * cost < 0 || min_cost(run) == 0;
  }
  // All runs tie, and any span will do that is not lost in rounding.
  if (span_ == 0) span_ = std::isinf(greatest_cost_) ? 1 : std::max(1.0, std::abs(greatest_cost_));
}

double ValueScale::min_cost(const StoredRun& run) const {
  return min_costs_.at({run.instance_index, run.seed});
}

double ValueScale::kpi(const StoredRun& run) const {
  const double cost = cost_of(run);
  if (std::isinf(cost)) return infinity;
  if (by_mean_value_) return 1 / (1 - (cost - min_cost(run)) / span_);
  return run.sense == Sense::minimise ? cost : 1 / std::abs(cost);
}

double ValueScale::value_or_penalty(const StoredRun& run) const {
  const double sign = sign_of(run.sense);
  if (const double cost = cost_of(run); std::isfinite(cost)) return sign * cost;
  if (by_mean_value_) return sign * (std::min(min_cost(run), greatest_cost_) + span_);
  return run.sense == Sense::maximise
             ? 0
             : penalty_factor * (std::isinf(greatest_cost_) ? 1 : greatest_cost_);
}

double read_value(const Sheet& sheet, const Sheet::Row& row, std::size_t column, Sense sense) {
  const double value = sheet.number(row, column);
  if (sign_of(sense) * value < -largest_value) {
    sheet.fail(row, fmt::format("{} would beat every value; write {} for a failure",
                                excerpt(row.cells[column]), sign_of(sense) * infinity));
  }
  // Programs write the largest number that they have for a failure.
  return sign_of(sense) * value > largest_value ? sign_of(sense) * infinity : value;
}

Imported with_given_kpis(Imported imported) {
  Results& results = imported.results;
  results.settings.kpi = name_of(KpiForm::given);
  const ValueScale scale(results);
  results.settings.by_mean_value = scale.by_mean_value();
  if (scale.by_mean_value()) imported.remarks.push_back(ranking_in_words(results, scale));
  for (StoredRun& run : results.runs) {
    run.given_kpi = scale.kpi(run);
    results.instances[run.instance_index].inspection.sense = run.sense;
  }
  return imported;
}

}  // namespace tourney::results
