#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "results/analysis/audit.hpp"
#include "results/record/results.hpp"
#include "results/store/journal.hpp"
#include "results/store/results_lock.hpp"

namespace tourney::results {

/// A results file and its journal as they stand, arranged. Safe while a campaign writes them.
/// Throws InputError if the file is missing, damaged or not ours.
Results load_results(const std::filesystem::path& file);

/// The one writer of a results file. Whenever it dies, the file and the journal together hold every
/// run that was appended.
class Store {
 public:
  /// Called now and then while a snapshot is written; true gives it up.
  using Cancel = std::function<bool()>;

  /// Throws InputError if another process is writing the file.
  explicit Store(const std::filesystem::path& file);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

  /// What is stored, which may be nothing, or only a journal whose file was deleted. Learning that
  /// is damaged is left out.
  [[nodiscard]] Results load() const;

  /// Replaces the file by `results`, which must be arranged, and leaves the journal be. May run in
  /// another thread than `journal()`. False if it was cancelled, and then nothing has changed.
  bool snapshot(const Results& results, const Audit& audited, const Cancel& cancel) const;

  /// Arranges `results` and makes the file alone hold them: the journal goes. False if cancelled.
  bool commit(Results& results, const Cancel& cancel = {});
  /// Does the same for results that are already arranged and audited.
  bool commit(Results& results, const Audit& audited, const Cancel& cancel = {});

  /// Starts an empty journal, from which `results` can then read details. Only after `commit`.
  Journal& open_journal(Results& results);

 private:
  std::filesystem::path file_;
  ResultsLock lock_;
  std::optional<Journal> journal_;
};

}  // namespace tourney::results
