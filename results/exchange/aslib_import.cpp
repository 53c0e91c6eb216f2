#include "results/exchange/aslib_import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"
#include "base/yaml/yaml_node.hpp"
#include "results/analysis/metrics.hpp"
#include "results/exchange/arff.hpp"
#include "results/exchange/value_scale.hpp"

namespace tourney::results {
namespace {

struct Measure {
  std::string name;
  bool runtime = true;
  Sense sense = Sense::minimise;
};

Measure read_description(const std::filesystem::path& file, Settings& settings) {
  const YamlNode root = YamlNode::load(file);
  if (const auto id = root.find("scenario_id")) settings.name = id->text();
  Measure measure{root.require("performance_measures", "[runtime]").items().front().text(),
                  root.require("performance_type", "[runtime]")
                          .items()
                          .front()
                          .choice({"runtime", "solution_quality"}) == "runtime"};
  if (const auto maximise = root.find("maximize"); maximise && maximise->items().front().flag()) {
    measure.sense = Sense::maximise;
  }
  if (measure.runtime) {
    if (measure.sense == Sense::maximise) root.fail("a runtime cannot be maximised");
    settings.limits.time = root.require("algorithm_cutoff_time", "3600").duration();
    settings.learn.metric = "par10";
    settings.kpi = name_of(KpiForm::proven);
  }
  return measure;
}

Status read_status(const Sheet& sheet, const Sheet::Row& row, std::size_t column) {
  static const std::map<std::string, Status> statuses{
      {"ok", Status::optimal},    {"timeout", Status::timeout},
      {"memout", Status::memout}, {"not_applicable", Status::unsupported},
      {"crash", Status::failed},  {"other", Status::failed}};
  const auto found = statuses.find(lower_case(row.cells[column]));
  if (found == statuses.end()) {
    sheet.fail(row, unknown_word("runstatus", row.cells[column],
                                 {"ok", "timeout", "memout", "not_applicable", "crash", "other"}));
  }
  return found->second;
}

void read_runs(const Sheet& sheet, const Measure& measure, Assembly& assembly) {
  const std::size_t instances = sheet.require({"instance_id"});
  const std::size_t solvers = sheet.require({"algorithm"});
  const std::size_t values = sheet.require({measure.name});
  const std::size_t statuses = sheet.require({"runstatus"});
  const auto repetitions = sheet.find({"repetition"});
  const Seconds cutoff = assembly.settings().limits.time;
  for (const Sheet::Row& row : sheet.rows) {
    Run run;
    run.instance = sheet.name(row, instances);
    run.solver = sheet.name(row, solvers);
    run.seed = repetitions ? sheet.whole_number(row, *repetitions) : Assembly::next_repetition;
    run.status = read_status(sheet, row, statuses);
    run.time = run.cpu_time = Seconds(missing);
    const double value = read_value(sheet, row, values, measure.sense);
    if (!measure.runtime) {
      run.sense = measure.sense;
      run.bounds = Bounds::of(measure.sense, value, missing);
      if (run.status == Status::optimal) {
        run.status = std::isfinite(value) ? Status::feasible : Status::failed;
      }
    } else if (value < 0) {
      sheet.fail(row,
                 fmt::format("{} is {}, but a runtime cannot be negative", measure.name, value));
    } else if (run.status == Status::optimal && std::isnan(value)) {
      sheet.fail(row, fmt::format("the run is ok, but has no {}", measure.name));
    } else {
      if (run.status == Status::optimal && Seconds(value) > cutoff) run.status = Status::timeout;
      // Some scenarios give an unsolved run a penalised time, which must not be penalised again.
      run.time = Seconds(std::fmin(value, cutoff.count()));
    }
    assembly.add_run(std::move(run), sheet, row);
  }
  assembly.sort_solvers();
}

/// Returns every column except those that give a row's instance and repetition.
std::vector<std::size_t> value_columns(const Sheet& sheet) {
  const std::size_t names = sheet.require({"instance_id"});
  const auto repetitions = sheet.find({"repetition"});
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < sheet.width(); ++column) {
    if (column != names && column != repetitions) columns.push_back(column);
  }
  return columns;
}

/// Sets each instance's feature time to the sum over the steps, averaged over the repetitions.
void read_costs(const Sheet& sheet, Assembly& assembly) {
  const std::size_t names = sheet.require({"instance_id"});
  const std::vector<std::size_t> steps = value_columns(sheet);
  std::map<Instance*, std::pair<double, int>> totals;
  for (const Sheet::Row& row : sheet.rows) {
    auto& [seconds, count] = totals[assembly.find_instance(row.cells[names])];
    for (const std::size_t step : steps) seconds += std::fmax(sheet.number(row, step), 0);
    ++count;
  }
  totals.erase(nullptr);
  for (const auto& [instance, total] : totals) {
    instance->inspection.feature_time = Seconds(total.first / total.second);
  }
}

void read_folds(const Sheet& sheet, Assembly& assembly) {
  const std::size_t names = sheet.require({"instance_id"});
  const std::size_t numbers = sheet.require({"fold"});
  const auto repetitions = sheet.find({"repetition"});
  std::map<std::int64_t, std::map<Instance*, std::int64_t>> folds;
  for (const Sheet::Row& row : sheet.rows) {
    Instance* const instance = assembly.find_instance(row.cells[names]);
    if (instance == nullptr) continue;
    const std::int64_t fold = sheet.whole_number(row, numbers);
    if (folds[repetitions ? sheet.whole_number(row, *repetitions) : 1]
            .try_emplace(instance, fold)
            .first->second != fold) {
      sheet.fail(row,
                 fmt::format("an earlier row puts {} in another fold", excerpt(instance->name)));
    }
  }
  if (folds.empty() || folds.size() > max_splits) {
    sheet.fail(sheet.header, "these folds do not fit the instances that have runs");
  }
  for (const auto& [repetition, placed] : folds) assembly.add_folds(placed);
}

}  // namespace

Imported import_aslib(const std::filesystem::path& folder) {
  Assembly assembly(std::filesystem::weakly_canonical(folder / "x").parent_path().filename(),
                    "aslib");
  const Measure measure = read_description(folder / "description.txt", assembly.settings());
  read_runs(read_arff(folder / "algorithm_runs.arff"), measure, assembly);
  const Sheet features = read_arff(folder / "feature_values.arff");
  assembly.add_features(features, features.require({"instance_id"}), value_columns(features));
  if (const auto file = folder / "feature_costs.arff"; exists(file)) {
    read_costs(read_arff(file), assembly);
  }
  if (const auto file = folder / "cv.arff"; exists(file)) read_folds(read_arff(file), assembly);
  return measure.runtime ? assembly.finish() : with_given_kpis(assembly.finish());
}

}  // namespace tourney::results
