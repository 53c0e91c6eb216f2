#include <fmt/format.h>

#include <iostream>

#include "base/terminal/console.hpp"
#include "base/text/input_error.hpp"
#include "base/text/words.hpp"
#include "orchestrator/cli/commands.hpp"
#include "results/exchange/aslib_export.hpp"
#include "results/exchange/aslib_import.hpp"
#include "results/exchange/traces.hpp"
#include "results/exchange/wide_tables.hpp"
#include "results/store/store.hpp"
#include "results/summary/summary.hpp"
#include "workers/work/problem_types.hpp"

// `tourney import` and `tourney export` move results from and to other tools' formats.

namespace tourney::orchestrator {
namespace {

/// Returns the names of the MINLP features that tourney computes itself. A selector that is learned
/// from them can serve new files.
std::vector<std::string> minlplib_features() {
  return builtin_catalogue().problem_type("minlp").features;
}

/// Saves an import and prints its summary. It replaces an earlier import, which can be made again,
/// but never a campaign's runs.
int store_imported(Imported imported, const std::filesystem::path& file) {
  Store store(file);
  if (const Results earlier = store.load();
      earlier.settings.imported.empty() &&
      (!earlier.campaign_text.empty() || earlier.runs.size() + earlier.superseded.size() > 0)) {
    throw InputError(file, "holds the runs of a campaign; choose another file with -o");
  }
  for (const std::string& remark : imported.remarks) notify(remark);
  imported.results.arrange();
  const Analysis analysis(imported.results);
  store.commit(imported.results, analysis.audited);
  print_summary(std::cout, analysis);
  std::cout.flush();
  notify(fmt::format("Imported into {}; {}.", file.string(),
                     imported.results.feature_names.empty()
                         ? "to learn a selector too, import again with --features"
                         : fmt::format("`tourney learn {}` learns a selector", file.string())));
  return 0;
}

}  // namespace

int import_aslib_command(const ImportOptions& options) {
  return store_imported(import_aslib(options.sources.front()), options.output);
}

int import_csv_command(const ImportOptions& options) {
  const WideTables tables{options.features, options.performance, options.splits,
                          options.maximise ? Sense::maximise : Sense::minimise};
  return store_imported(import_wide_tables(tables, minlplib_features()), options.output);
}

int import_trace_command(const ImportOptions& options) {
  Imported imported = import_traces(
      {options.sources, options.features, options.references, options.limits}, minlplib_features());
  imported.results.settings.drop_contradicted = options.audit == "drop";
  return store_imported(std::move(imported), options.output);
}

int export_aslib_command(const ExportOptions& options) {
  const Results results = load_results(options.file);
  const std::size_t written = export_aslib(results, options.folder);
  notify(fmt::format("Wrote {} of {} to {}", written, counted(results.instances.size(), "instance"),
                     options.folder.string()));
  return 0;
}

}  // namespace tourney::orchestrator
