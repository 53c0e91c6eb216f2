#include "results/exchange/wide_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"
#include "results/exchange/csv.hpp"
#include "results/exchange/value_scale.hpp"

namespace tourney::results {
namespace {

/// Returns true, and remarks on it, if the column has content but none of it could be data.
template <class IsData>
bool skip_text_column(const Sheet& sheet, std::size_t column, const IsData& is_data,
                      Assembly& assembly) {
  const auto filled = [&](const Sheet::Row& row) { return !row.cells[column].empty(); };
  if (std::ranges::none_of(sheet.rows, filled) ||
      std::ranges::any_of(sheet.rows,
                          [&](const Sheet::Row& row) { return filled(row) && is_data(row); })) {
    return false;
  }
  assembly.remark(fmt::format("{}: column {} holds only text, and is passed over",
                              sheet.file.string(), excerpt(sheet.header.cells[column])));
  return true;
}

/// Drops the rows of totals that end many spreadsheets, as they are not instances.
void drop_totals(Sheet& sheet, Assembly& assembly) {
  static const std::set<std::string> labels{"total", "totals",  "grand total", "sum",
                                            "mean",  "average", "geomean",     "median"};
  const std::size_t names = instance_column(sheet);
  for (; sheet.rows.size() > 1 && labels.contains(lower_case(sheet.rows.back().cells[names]));
       sheet.rows.pop_back()) {
    assembly.remark(fmt::format("{}:{}: the row {} is passed over", sheet.file.string(),
                                sheet.rows.back().line, excerpt(sheet.rows.back().cells[names])));
  }
}

/// Adds a solver for each column of numbers that is not `reserved`, and returns those columns.
std::vector<std::size_t> solver_columns(const Sheet& sheet,
                                        const std::set<std::optional<std::size_t>>& reserved,
                                        Assembly& assembly) {
  if (const auto column = sheet.find({"solver", "algorithm"});
      column && !reserved.contains(column) && !sheet.try_number(sheet.rows.front(), *column)) {
    sheet.fail(sheet.header,
               fmt::format("column {} gives each row its solver; the table needs a column for each "
                           "solver instead",
                           excerpt(sheet.header.cells[*column])));
  }
  std::vector<std::size_t> solvers;
  for (std::size_t column = 0; column < sheet.width(); ++column) {
    if (reserved.contains(column) || sheet.header.cells[column].empty()) continue;
    if (parse_number(sheet.header.cells[column]).has_value() && !find_instance_column(sheet)) {
      sheet.fail(sheet.header,
                 "this row has numbers where solvers' names should be; add a header that starts "
                 "with 'instance'");
    }
    if (skip_text_column(
            sheet, column,
            [&](const Sheet::Row& row) {
              return sheet.try_number(row, column) ||
                     row.cells[column].find_first_of("0123456789") == 0;
            },
            assembly)) {
      continue;
    }
    solvers.push_back(column);
    assembly.add_solver(sheet.header.cells[column]);
  }
  return solvers;
}

/// Throws InputError if the only negative value in a table of costs is a whole number. People mark
/// a crash with a number such as -1, which would otherwise count as the best value.
void refuse_crash_marks(const Sheet& sheet, const std::vector<std::size_t>& solvers) {
  std::map<double, const Sheet::Row*> negatives;
  bool any_positive = false;
  for (const Sheet::Row& row : sheet.rows) {
    for (const std::size_t column : solvers) {
      const double value = sheet.number(row, column);
      if (value < 0) negatives.emplace(value, &row);
      any_positive = any_positive || (value > 0 && std::isfinite(value));
    }
  }
  if (negatives.size() != 1 || !any_positive) return;
  const auto [value, row] = *negatives.begin();
  if (value != std::floor(value)) return;
  sheet.fail(*row, fmt::format("{} is the only negative value, and would be the best of all. Add "
                               "--maximise if higher values are better; write inf if it marks a "
                               "failure; if it is a true value, add {} to every value",
                               value, -value));
}

void read_performance(Sheet sheet, Sense sense, Assembly& assembly) {
  drop_totals(sheet, assembly);
  const std::size_t names = instance_column(sheet);
  const auto repetition = sheet.find({"repetition", "seed"});
  const auto family = sheet.find({"family"});
  const auto solvers = solver_columns(sheet, {names, repetition, family}, assembly);
  std::map<std::string, std::int64_t> rows_seen;
  std::size_t runs = 0;
  for (const Sheet::Row& row : sheet.rows) {
    Run run;
    run.instance = sheet.name(row, names);
    run.seed = repetition ? sheet.whole_number(row, *repetition) : ++rows_seen[run.instance];
    run.time = run.cpu_time = Seconds(missing);
    Instance& instance = assembly.instance(run.instance);
    if (family && !row.cells[*family].empty()) instance.family = lower_case(row.cells[*family]);
    for (const std::size_t column : solvers) {
      const double value = read_value(sheet, row, column, sense);
      if (std::isnan(value)) continue;
      run.solver = sheet.header.cells[column];
      run.sense = sense;
      run.bounds = Bounds::of(sense, value, missing);
      run.status = std::isinf(value) ? Status::failed : Status::feasible;
      assembly.add_run(run, sheet, row);
      ++runs;
    }
  }
  if (runs == 0) sheet.fail(sheet.header, "the table has no values");
  if (sense == Sense::minimise) refuse_crash_marks(sheet, solvers);
}

void read_split_column(const Sheet& sheet, std::size_t names, std::size_t column,
                       Assembly& assembly) {
  static const std::map<std::string, SplitPart> words{{"train", SplitPart::train},
                                                      {"training", SplitPart::train},
                                                      {"test", SplitPart::test},
                                                      {"testing", SplitPart::test}};
  const auto is_part = [&](const Sheet::Row& row) {
    return words.contains(lower_case(row.cells[column])) || sheet.try_number(row, column);
  };
  if (skip_text_column(sheet, column, is_part, assembly)) return;
  std::map<Instance*, SplitPart> parts;
  std::map<Instance*, std::int64_t> folds;
  for (const Sheet::Row& row : sheet.rows) {
    Instance* const instance = assembly.find_instance(sheet.name(row, names));
    const auto number = sheet.try_number(row, column);
    if (instance == nullptr || (number && std::isnan(*number))) continue;
    const auto word = words.find(lower_case(row.cells[column]));
    if (word == words.end() ? !number || !parts.empty() : !folds.empty()) {
      sheet.fail(row,
                 fmt::format("{}: a column must hold either 'train' and 'test', or fold numbers",
                             excerpt(row.cells[column])));
    }
    const bool consistent =
        word != words.end()
            ? parts.try_emplace(instance, word->second).first->second == word->second
            : folds.try_emplace(instance, sheet.whole_number(row, column)).first->second ==
                  sheet.whole_number(row, column);
    if (!consistent) {
      sheet.fail(row,
                 fmt::format("an earlier row puts {} in another part", excerpt(instance->name)));
    }
  }
  if (parts.empty() && folds.empty()) {
    sheet.fail(sheet.header, fmt::format("column {} places no instance that has results",
                                         excerpt(sheet.header.cells[column])));
  }
  if (folds.empty()) {
    assembly.add_split(parts);
  } else if (lower_case(sheet.header.cells[column]).find("fold") != std::string::npos) {
    assembly.add_folds(folds);
  } else {
    sheet.fail(
        sheet.header,
        fmt::format("column {} has numbers; write 'train' and 'test', or put 'fold' in its heading",
                    excerpt(sheet.header.cells[column])));
  }
}

}  // namespace

Imported import_wide_tables(const WideTables& files,
                            const std::vector<std::string>& library_features) {
  Assembly assembly(files.performance.stem(), "csv");
  read_performance(read_csv(files.performance), files.sense, assembly);
  if (!files.features.empty()) {
    add_feature_table(read_csv(files.features), library_features, assembly);
  }
  if (!files.splits.empty()) {
    const Sheet splits = read_csv(files.splits);
    const std::size_t names = instance_column(splits);
    for (std::size_t column = 0; column < splits.width(); ++column) {
      if (column != names && !splits.header.cells[column].empty()) {
        read_split_column(splits, names, column, assembly);
      }
    }
  }
  return with_given_kpis(assembly.finish());
}

}  // namespace tourney::results
