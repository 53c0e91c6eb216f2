#include "results/exchange/traces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "results/exchange/csv.hpp"
#include "results/exchange/trace_file.hpp"
#include "results/study/references.hpp"
#include "results/text/input_error.hpp"
#include "results/text/input_file.hpp"
#include "results/text/words.hpp"

namespace tourney {
namespace {

/// Files that give one solver's results on the same instance are two settings of that solver, and
/// are told apart by their names.
std::vector<TraceRecord> read_all(const std::vector<std::filesystem::path>& files) {
  std::vector<std::vector<TraceRecord>> by_file;
  std::map<std::pair<std::string, std::string>, std::size_t> first_file;
  std::set<std::string> clashing;
  for (const std::filesystem::path& file : files) {
    for (const TraceRecord& record : by_file.emplace_back(read_trace(file))) {
      const auto found =
          first_file.try_emplace({record.solver, record.instance}, by_file.size()).first;
      if (found->second != by_file.size()) clashing.insert(record.solver);
    }
  }
  std::vector<TraceRecord> records;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const std::string stem = split_file_name(files[index]).stem;
    const bool shared = std::ranges::count(files, stem, [](const auto& file) {
                          return split_file_name(file).stem;
                        }) > 1;
    for (TraceRecord& record : by_file[index]) {
      if (clashing.contains(record.solver)) {
        record.solver += "-" + (shared ? files[index].string() : stem);
      }
      records.push_back(std::move(record));
    }
  }
  return records;
}

/// From the table of features where it says; else by the traces' majority, as some are wrong.
void settle_senses(const std::vector<TraceRecord>& records, const Sheet& features,
                   Assembly& assembly) {
  std::map<Instance*, int> votes;
  for (const TraceRecord& record : records) {
    // A solver that does not know the direction writes 0, so maximisation takes a tie.
    if (record.sense) {
      votes[&assembly.instance(record.instance)] += *record.sense == Sense::maximise ? 1 : -1;
    }
  }
  for (const auto& [instance, vote] : votes) {
    instance->inspection.sense = vote >= 0 ? Sense::maximise : Sense::minimise;
  }
  if (const auto column = features.find({"objsense"})) {
    const std::size_t names = instance_column(features);
    for (const Sheet::Row& row : features.rows) {
      Instance* const instance = assembly.find_instance(row.cells[names]);
      const std::string sense = lower_case(row.cells[*column].substr(0, 3));
      if (instance != nullptr && (sense == "min" || sense == "max")) {
        instance->inspection.sense = sense == "max" ? Sense::maximise : Sense::minimise;
      }
    }
  }
  std::map<std::string, std::size_t> mistaken;
  for (const TraceRecord& record : records) {
    if (record.sense && *record.sense != assembly.instance(record.instance).inspection.sense) {
      ++mistaken[record.solver];
    }
  }
  for (const auto& [solver, count] : mistaken) {
    assembly.remark(fmt::format("{} gives the wrong direction in {}; the instances' own is used",
                                solver, counted(count, "record")));
  }
}

Run judge_record(const TraceRecord& record, Sense sense, const Settings& settings) {
  Evidence evidence;
  evidence.sense = sense;
  evidence.proves = true;
  evidence.claims = record.claims;
  evidence.time = record.time;
  if (std::isnan(record.time.count())) {
    evidence.time = settings.limits.time;
    evidence.ending = record.claims.word == Word::timeout ? Ending::out_of_time : Ending::crashed;
    evidence.crash = "the record has no time";
  }
  Run run;
  run.instance = record.instance;
  run.solver = record.solver;
  run.seed = -1;
  run.cpu_time = Seconds(missing);
  judge(evidence, settings.limits, settings.tolerances, run);
  return run;
}

}  // namespace

Imported import_traces(const TraceFiles& files, const std::vector<std::string>& library_features) {
  const std::vector<TraceRecord> records = read_all(files.traces);
  const Sheet features = read_csv(files.features);
  References references;
  for (const std::filesystem::path& file : files.references) references.read(file);

  Assembly assembly("traces", "trace");
  assembly.settings().limits = files.limits;
  for (const TraceRecord& record : records) {
    assembly.instance(record.instance).reference = references.find(record.instance);
  }
  settle_senses(records, features, assembly);
  for (const TraceRecord& record : records) {
    assembly.add_run(judge_record(record, assembly.instance(record.instance).inspection.sense,
                                  assembly.settings()));
  }
  assembly.sort_solvers();
  assembly.add_features(features, instance_column(features),
                        feature_columns(features, library_features, assembly));
  Imported imported = assembly.finish();
  if (imported.results.settings.seeds.size() > 1) {
    imported.remarks.emplace_back(
        "some instances have several records of one solver; they count as repetitions");
  }
  return imported;
}

}  // namespace tourney
