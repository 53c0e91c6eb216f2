#include "results/exchange/assembly.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <optional>
#include <set>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"

namespace tourney::results {
namespace {

/// Returns whether most of a column's cells look like numbers. Any other cell in such a column is a
/// mistake to report, and not a reason to ignore the column.
bool holds_numbers(const Sheet& sheet, std::size_t column) {
  std::size_t numbers = 0;
  std::size_t words = 0;
  for (const Sheet::Row& row : sheet.rows) {
    const auto value = sheet.try_number(row, column);
    if (value && std::isnan(*value)) continue;
    const std::string& cell = row.cells[column];
    const bool numeric =
        value ||
        (std::ranges::none_of(cell, [](unsigned char byte) { return std::isalpha(byte); }) &&
         cell.find_first_of("0123456789") != std::string::npos);
    ++(numeric ? numbers : words);
  }
  return numbers >= words;
}

/// Returns the mean of the values that are not missing. They are sorted first, so that the order of
/// the rows cannot change the last digit.
double mean_of_known(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  std::ranges::sort(values);
  if (values.empty() || values.front() == values.back()) {
    return values.empty() ? missing : values.front();
  }
  double sum = 0;
  for (const double value : values) sum += value;
  return sum / static_cast<double>(values.size());
}

std::vector<std::size_t> feature_columns(const Sheet& sheet,
                                         const std::vector<std::string>& library_features,
                                         Assembly& assembly) {
  std::vector<std::size_t> columns;
  if (sheet.find({"objsense"}) && sheet.find({"primalbound", "dualbound", "probtype"})) {
    for (const std::string& name : library_features) columns.push_back(sheet.require({name}));
    return columns;
  }
  std::vector<std::string> ignored;
  const std::set<std::optional<std::size_t>> reserved{
      instance_column(sheet), sheet.find({"family"}), sheet.find({"objsense"}),
      sheet.find({"repetition", "seed"})};
  for (std::size_t column = 0; column < sheet.width(); ++column) {
    if (reserved.contains(column) || sheet.header.cells[column].empty()) continue;
    if (holds_numbers(sheet, column)) {
      columns.push_back(column);
    } else {
      ignored.push_back(sheet.header.cells[column]);
    }
  }
  if (columns.empty()) {
    sheet.fail(sheet.header, "no column holds numbers, so there are no features");
  }
  if (!ignored.empty()) {
    assembly.remark(fmt::format("{}: columns of text are not features: {}", sheet.file.string(),
                                list_some(ignored)));
  }
  return columns;
}

}  // namespace

Assembly::Assembly(std::string name, std::string format) {
  settings().name = std::move(name);
  settings().imported = std::move(format);
  imported_.results.versions["tourney"] = TOURNEY_VERSION;
}

Instance& Assembly::instance(const std::string& name) {
  const auto [entry, added] = instances_.try_emplace(name);
  Instance& found = entry->second;
  if (added) {
    found.name = name;
    found.family = implied_family(name);
    const auto [folded, first] = folded_.try_emplace(lower_case(name), &found);
    if (!first) folded->second = nullptr;
  }
  return found;
}

Instance* Assembly::find_instance(const std::string& name) {
  if (const auto found = instances_.find(name); found != instances_.end()) return &found->second;
  const auto folded = folded_.find(lower_case(name));
  return folded == folded_.end() ? nullptr : folded->second;
}

void Assembly::add_solver(const std::string& name) {
  if (!solvers_.try_emplace(name, solvers_.size()).second) return;
  SolverRecord& solver = imported_.results.solvers.emplace_back();
  solver.name = name;
  solver.proves = true;
}

void Assembly::sort_solvers() {
  std::ranges::sort(imported_.results.solvers, {}, &SolverRecord::name);
}

void Assembly::add_run(Run run) {
  add_solver(run.solver);
  std::vector<std::int64_t>& seeds = seeds_[{&instance(run.instance), solvers_.at(run.solver)}];
  if (run.seed < 0) run.seed = std::ssize(seeds) + 1;
  seeds.push_back(run.seed);
  imported_.results.runs.push_back({std::move(run), {}});
}

void Assembly::add_run(Run run, const Sheet& sheet, const Sheet::Row& row) {
  add_solver(run.solver);
  if (std::ranges::count(seeds_[{&instance(run.instance), solvers_.at(run.solver)}], run.seed) >
      0) {
    sheet.fail(row, fmt::format("repetition {} of {} on {} is listed twice", run.seed,
                                excerpt(run.solver), excerpt(run.instance)));
  }
  add_run(std::move(run));
}

void Assembly::add_features(const Sheet& sheet, std::size_t name_column,
                            const std::vector<std::size_t>& features) {
  for (const std::size_t column : features) {
    imported_.results.feature_names.push_back(sheet.header.cells[column]);
  }
  std::map<std::string, std::vector<const Sheet::Row*>> rows;
  for (const Sheet::Row& row : sheet.rows) {
    if (const Instance* known = find_instance(sheet.name(row, name_column))) {
      rows[known->name].push_back(&row);
    }
  }
  if (rows.empty()) {
    sheet.fail(
        sheet.rows.front(),
        fmt::format("none of its instances, such as {}, has results; those are named like {}",
                    excerpt(sheet.rows.front().cells[name_column]),
                    excerpt(instances_.empty() ? "" : instances_.begin()->first)));
  }
  const auto family = sheet.find({"family"});
  std::vector<double> values;
  for (const auto& [name, own_rows] : rows) {
    Instance& described = instances_.at(name);
    if (family && !own_rows.front()->cells[*family].empty()) {
      described.family = lower_case(own_rows.front()->cells[*family]);
    }
    for (const std::size_t column : features) {
      values.clear();
      for (const Sheet::Row* row : own_rows) values.push_back(sheet.number(*row, column));
      described.inspection.features.push_back(mean_of_known(values));
    }
  }
}

void Assembly::add_split(const std::map<Instance*, SplitPart>& parts) {
  for (auto& [name, each] : instances_) {
    const auto part = parts.find(&each);
    each.splits += static_cast<char>(part == parts.end() ? SplitPart::neither : part->second);
  }
}

void Assembly::add_folds(const std::map<Instance*, std::int64_t>& folds) {
  std::set<std::int64_t> numbers;
  for (const auto& [each, fold] : folds) numbers.insert(fold);
  if (numbers.size() > max_splits) {
    throw InputError(fmt::format("{} folds; the limit is {}", numbers.size(), max_splits));
  }
  for (const std::int64_t number : numbers) {
    std::map<Instance*, SplitPart> parts;
    for (const auto& [each, fold] : folds) {
      parts[each] = fold == number ? SplitPart::test : SplitPart::train;
    }
    add_split(parts);
  }
}

Imported Assembly::finish() {
  Results& results = imported_.results;
  std::vector<std::string> featureless;
  std::vector<std::string> unplaced;
  for (auto& [name, each] : instances_) {
    if (each.inspection.features.empty()) featureless.push_back(name);
    if (!each.splits.empty() &&
        each.splits.find_first_not_of(static_cast<char>(SplitPart::neither)) == std::string::npos) {
      unplaced.push_back(name);
    }
    results.instances.push_back(std::move(each));
  }
  if (!unplaced.empty()) remark(fmt::format("in none of the splits: {}", list_some(unplaced)));
  if (!featureless.empty() && !results.feature_names.empty()) {
    remark(fmt::format("no features for {} ({}): scored, but not learned from",
                       counted(featureless.size(), "instance"), list_some(featureless)));
  }
  std::set<std::int64_t> seeds;
  for (const Run& run : results.runs) seeds.insert(run.seed);
  results.settings.seeds.assign(seeds.begin(), seeds.end());
  seeds_.clear();
  results.arrange();
  return std::move(imported_);
}

std::optional<std::size_t> find_instance_column(const Sheet& sheet) {
  return sheet.find({"instance", "instance_id", "instance id", "name", "problem"});
}

std::size_t instance_column(const Sheet& sheet) { return find_instance_column(sheet).value_or(0); }

void add_feature_table(const Sheet& sheet, const std::vector<std::string>& library_features,
                       Assembly& assembly) {
  assembly.add_features(sheet, instance_column(sheet),
                        feature_columns(sheet, library_features, assembly));
}

}  // namespace tourney::results
