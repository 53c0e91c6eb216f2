#include "results/exchange/trace_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "results/text/input_error.hpp"
#include "results/text/input_file.hpp"
#include "results/text/lines.hpp"
#include "results/text/words.hpp"

namespace tourney {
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

bool is_among(double code, std::initializer_list<int> codes) {
  return std::ranges::any_of(codes, [&](int each) { return each == code; });
}

Word word_of(double model, double solver) {
  if (solver == 6) return Word::unsupported;
  if (is_among(solver, {7, 9, 10, 11, 12, 13}) || is_among(model, {11, 12, 13})) return Word::error;
  if (solver == 3) return Word::timeout;
  if (is_among(model, {4, 10, 19})) return Word::infeasible;
  return is_among(model, {3, 18}) ? Word::unbounded : Word::none;
}

TraceRecord read_record(const Sheet& sheet, const Sheet::Row& row) {
  const auto value = [&](std::optional<std::size_t> column) {
    if (!column) return missing;
    const std::string word = lower_case(row.cells[*column]);
    const double number = word == "eps" ? 0 : word == "undf" ? missing : sheet.number(row, *column);
    return std::abs(number) < solver_infinity ? number : missing;
  };
  TraceRecord record;
  record.instance = sheet.name(row, sheet.require({"InputFileName"}));
  if (lower_case(record.instance).ends_with(".gms")) {
    record.instance = std::filesystem::path(record.instance).stem();
  }
  record.solver = sheet.name(row, sheet.require({"SolverName"}));
  if (const double direction = value(sheet.find({"Direction"})); !std::isnan(direction)) {
    record.sense = direction == 0 ? Sense::minimise : Sense::maximise;
  }
  record.time = Seconds(value(sheet.require({"SolverTime"})));
  if (record.time < Seconds(0)) sheet.fail(row, "SolverTime is negative");
  const double model = value(sheet.require({"ModelStatus"}));
  const double solver = value(sheet.require({"SolverStatus"}));
  Claims& claims = record.claims;
  claims = {word_of(model, solver),
            fmt::format("model status {}, solver status {}", model, solver)};
  // With any other status the value is that of no feasible point; LINDO writes 0.
  if (is_among(model, {1, 2, 7, 8, 15, 16, 17})) {
    claims.objective = value(sheet.require({"ObjectiveValue"}));
  }
  if (claims.word == Word::none || claims.word == Word::timeout) {
    claims.proof = value(sheet.find({"ObjectiveValueEstimate"}));
  }
  if (model == 1 && solver == 1 && std::isnan(claims.proof)) claims.proof = claims.objective;
  return record;
}

}  // namespace

std::vector<TraceRecord> read_trace(const std::filesystem::path& file) {
  const std::string text = read_text(file);
  Lines lines(file, text);
  Sheet sheet{file, {1, default_columns}, {}};
  std::vector<TraceRecord> records;
  bool header_open = false;
  while (auto line = lines.next_filled()) {
    const bool comment = line->starts_with('*');
    if (comment) *line = trim(line->substr(1));
    // The names of the columns may go on over several lines, each but the last ending in a comma.
    const bool header = lower_case(*line).find("inputfilename") != std::string::npos;
    if (header || (comment && header_open)) {
      if (header) sheet.header = {lines.number(), {}};
      for (const std::string_view name : split_words(*line, ", \t\"")) {
        sheet.header.cells.emplace_back(name);
      }
      header_open = line->ends_with(',');
    }
    if (header || comment) continue;
    for (const Sheet::Row& row : split_records(file, *line, ',', '"', lines.number())) {
      if (row.cells.size() < sheet.width()) {
        sheet.fail(row,
                   fmt::format("{} fields, but a trace record has at least {}, separated by commas",
                               row.cells.size(), sheet.width()));
      }
      records.push_back(read_record(sheet, row));
    }
  }
  if (records.empty()) lines.fail("no trace records");
  return records;
}

}  // namespace tourney
