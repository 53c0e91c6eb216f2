#include "results/exchange/trace_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/text/input_error.hpp"
#include "base/text/input_file.hpp"
#include "base/text/lines.hpp"
#include "base/text/words.hpp"

namespace tourney::results {
namespace {

/// Up to the last one that is used.
const std::vector<std::string> default_columns{"InputFileName",
                                               "ModelType",
                                               "SolverName",
                                               "NLP",
                                               "MIP",
                                               "JulianDate",
                                               "Direction",
                                               "NumberOfEquations",
                                               "NumberOfVariables",
                                               "NumberOfDiscreteVariables",
                                               "NumberOfNonZeros",
                                               "NumberOfNonlinearNonZeros",
                                               "OptionFile",
                                               "ModelStatus",
                                               "SolverStatus",
                                               "ObjectiveValue",
                                               "ObjectiveValueEstimate",
                                               "SolverTime"};

/// Every column that is read. A record may end after the last of them.
const std::vector<std::string> used_columns{"inputfilename",  "solvername",
                                            "optionfile",     "direction",
                                            "modelstatus",    "solverstatus",
                                            "solutionstatus", "terminationstatus",
                                            "objectivevalue", "objectivevalueestimate",
                                            "solvertime",     "whatpoint"};

/// One of a run's two statuses, which GAMS gives as a code and PAVER also as a word.
struct StatusColumns {
  const char* by_code;
  int last_code;
  const char* by_word;
  /// In the order in which PAVER numbers them, each with the code of GAMS that means the same.
  std::vector<std::pair<std::string, int>> words;
};

const StatusColumns model_status{"ModelStatus",
                                 19,
                                 "SolutionStatus",
                                 {{"Unbounded", 3},
                                  {"GlobalOptimal", 1},
                                  {"LocalOptimal", 2},
                                  {"Feasible", 7},
                                  {"LocalInfeasible", 5},
                                  {"GlobalInfeasible", 4},
                                  {"NoSolution", 14},
                                  {"Other", 14}}};

const StatusColumns solver_status{"SolverStatus",
                                  13,
                                  "TerminationStatus",
                                  {{"Normal", 1},
                                   {"TimeLimit", 3},
                                   {"NodeLimit", 2},
                                   {"IterationLimit", 2},
                                   {"OtherLimit", 5},
                                   {"UserInterrupt", 8},
                                   {"CapabilityProblem", 6},
                                   {"Error", 10},
                                   {"Other", 4}}};

bool is_among(double code, std::initializer_list<int> codes) {
  return std::ranges::any_of(codes, [&](int each) { return each == code; });
}

ClaimedStatus word_of(double model, double solver) {
  if (solver == 6) return ClaimedStatus::unsupported;
  if (is_among(solver, {7, 9, 10, 11, 12, 13}) || is_among(model, {11, 12, 13}))
    return ClaimedStatus::error;
  if (solver == 3) return ClaimedStatus::timeout;
  if (is_among(model, {4, 10, 19})) return ClaimedStatus::infeasible;
  return is_among(model, {3, 18}) ? ClaimedStatus::unbounded : ClaimedStatus::none;
}

/// `missing` for an absent column, an infinite value, and GAMS's words for what is no number.
double trace_value(const Sheet& sheet, const Sheet::Row& row, std::optional<std::size_t> column) {
  if (!column) return missing;
  const std::string word = lower_case(row.cells[*column]);
  if (word == "undf" || word.find("acr?") != std::string::npos) return missing;
  const double number = word == "eps" ? 0 : sheet.number(row, *column);
  return std::abs(number) < solver_infinity ? number : missing;
}

/// As a code of GAMS, or `missing`.
double status_code(const Sheet& sheet, const Sheet::Row& row, const StatusColumns& status) {
  if (const auto column = sheet.find({status.by_code})) {
    const double code = trace_value(sheet, row, column);
    if (code < 0 || code > status.last_code) {
      sheet.fail(row, fmt::format("GAMS has no {} {}; do the fields match the columns' names?",
                                  status.by_code, code));
    }
    return code;
  }
  const auto column = sheet.find({status.by_word});
  if (!column) return missing;
  const auto number = sheet.try_number(row, *column);
  if (number && std::isnan(*number)) return missing;
  std::vector<std::string> known;
  for (const auto& [word, code] : status.words) {
    if (lower_case(word) == lower_case(row.cells[*column]) ||
        number == static_cast<double>(known.size())) {
      return code;
    }
    known.push_back(word);
  }
  sheet.fail(row, unknown_word(status.by_word, row.cells[*column], known));
}

Claims read_claims(const Sheet& sheet, const Sheet::Row& row) {
  std::ignore = sheet.require({solver_status.by_code, solver_status.by_word});
  const double model = status_code(sheet, row, model_status);
  const double solver = status_code(sheet, row, solver_status);
  const bool has_model_status =
      sheet.find({model_status.by_code, model_status.by_word}).has_value();
  Claims claims{word_of(model, solver), fmt::format("solver status {}", solver)};
  if (has_model_status)
    claims.status_line = fmt::format("model status {}, {}", model, claims.status_line);
  // With any other status the value is that of no feasible point; LINDO writes 0.
  if (has_model_status
          ? is_among(model, {1, 2, 7, 8, 15, 16, 17})
          : claims.status == ClaimedStatus::none || claims.status == ClaimedStatus::timeout) {
    claims.objective = trace_value(sheet, row, sheet.require({"ObjectiveValue"}));
  }
  if (claims.status == ClaimedStatus::none || claims.status == ClaimedStatus::timeout) {
    claims.dual_bound = trace_value(sheet, row, sheet.find({"ObjectiveValueEstimate"}));
  }
  if (is_among(model, {1, 15, 16, 17}) && solver == 1 && std::isnan(claims.dual_bound)) {
    claims.dual_bound = claims.objective;
  }
  return claims;
}

TraceRecord read_record(const Sheet& sheet, const Sheet::Row& row) {
  const auto value = [&](const char* name) { return trace_value(sheet, row, sheet.find({name})); };
  TraceRecord record;
  record.instance = sheet.name(row, sheet.require({"InputFileName"}));
  if (lower_case(record.instance).ends_with(".gms")) {
    record.instance = std::filesystem::path(record.instance).stem();
  }
  record.solver = sheet.name(row, sheet.require({"SolverName"}));
  if (const auto column = sheet.find({"OptionFile"})) {
    const auto number = sheet.try_number(row, *column);
    if (!number) record.options = row.cells[*column];
    if (number > 0) record.options = fmt::to_string(*number);
  }
  if (const double direction = value("Direction"); !std::isnan(direction)) {
    record.sense = direction == 0 ? Sense::minimise : Sense::maximise;
  }
  record.time = Seconds(trace_value(sheet, row, sheet.require({"SolverTime"})));
  if (record.time < Seconds(0)) sheet.fail(row, "SolverTime is negative");
  record.claims = read_claims(sheet, row);
  record.violation = std::fmax(value("PrimalVarInfeas"), value("PrimalConInfeas"));
  return record;
}

/// Follows a file's comments, which say how to read the records below them.
class TraceReader {
 public:
  explicit TraceReader(const std::filesystem::path& file)
      : sheet_{file, {1, default_columns}, {}} {}

  /// A definition of the columns ends at an empty comment or a record. Its names may take several
  /// lines, with the comma between two lines on either of them or on neither.
  void take_comment(std::string_view text, std::size_t line) {
    const std::string lowered = lower_case(text);
    const auto has = [&](const char* part) { return lowered.find(part) != std::string::npos; };
    const std::vector<std::string_view> words = split_words(text, ", \t\"");
    const bool opens = has("trace record definition");
    if (opens || (has("inputfilename") && (!defining_ || sheet_.find({"InputFileName"})))) {
      sheet_.header = {line, {}};
      defining_ = true;
    }
    if (words.empty()) {
      defining_ = defining_ && sheet_.width() == 0;
    } else if (lower_case(words.front()) == "settings" && has(",")) {
      settings_ = split_cells(text, ',')[1];
    } else if (defining_ && !opens && !lowered.starts_with("gams") &&
               (words.size() == 1 || has(",") || has("inputfilename"))) {
      if (sheet_.width() == 0) sheet_.header.line = line;
      sheet_.header.cells.insert(sheet_.header.cells.end(), words.begin(), words.end());
    }
  }

  /// Nothing for a record that GAMS/Examiner wrote of another point than the solver's.
  std::optional<TraceRecord> take_record(Sheet::Row row) {
    defining_ = false;
    if (sheet_.width() == 0) sheet_.header.cells = default_columns;
    check_fields(row);
    row.cells.resize(sheet_.width());
    const auto point = sheet_.find({"WhatPoint"});
    if (point && upper_case(row.cells[*point]) != "SOLUP") return std::nullopt;
    TraceRecord record = read_record(sheet_, row);
    if (!settings_.empty()) record.options = settings_;
    return record;
  }

 private:
  void check_fields(const Sheet::Row& row) const {
    std::size_t needed = 0;
    for (const std::string& name : used_columns) {
      if (const auto column = sheet_.find({name})) needed = std::max(needed, *column + 1);
    }
    if (row.cells.size() < needed) {
      sheet_.fail(row,
                  fmt::format("{} fields, but a trace record has at least {}, separated by commas",
                              row.cells.size(), needed));
    }
    // The user's own field comes last, and may hold commas.
    if (sheet_.header.cells == default_columns || sheet_.find({"User1"})) return;
    for (std::size_t field = sheet_.width(); field < row.cells.size(); ++field) {
      if (row.cells[field].starts_with('#')) return;
      if (row.cells[field].empty()) continue;
      sheet_.fail(row, fmt::format("{} fields, but the definition on line {} names {} columns",
                                   row.cells.size(), sheet_.header.line, sheet_.width()));
    }
  }

  Sheet sheet_;
  bool defining_ = false;
  std::string settings_;
};

}  // namespace

std::vector<TraceRecord> read_trace(const std::filesystem::path& file) {
  const std::string text = read_text(file);
  Lines lines(file, text);
  TraceReader reader(file);
  std::vector<TraceRecord> records;
  bool examined = false;
  while (const auto line = lines.next_filled()) {
    const bool comment = line->starts_with('*');
    if (comment || lower_case(*line).find("inputfilename") != std::string::npos) {
      reader.take_comment(trim(line->substr(comment ? 1 : 0)), lines.number());
      continue;
    }
    for (Sheet::Row& row : split_records(file, *line, ',', '"', lines.number())) {
      auto record = reader.take_record(std::move(row));
      examined = examined || !record;
      if (record) records.push_back(std::move(*record));
    }
  }
  if (records.empty()) {
    lines.fail(examined ? "no record has the WhatPoint SOLUP, which is the solver's own point"
                        : "no trace records");
  }
  return records;
}

}  // namespace tourney::results
