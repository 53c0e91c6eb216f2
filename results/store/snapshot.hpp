#pragma once

#include <functional>

#include "results/analysis/audit.hpp"
#include "results/record/results.hpp"
#include "results/store/hdf5.hpp"

// A snapshot is a complete results file. These functions write and read its layout, which
// docs/results-file.md describes.

namespace tourney::results {

/// Raise this when a release writes something that earlier releases would misread.
inline constexpr std::int64_t format_version = 2;

/// Writes `results`, which must be arranged, into the empty `file`. It calls `checkpoint` now and
/// then, which may throw to cancel.
void write_snapshot(const hdf5::File& file, const Results& results, const Audit& audited,
                    const std::function<void()>& checkpoint);

/// Copies what users have added at the root of `earlier` to `file`, which has just been written.
void keep_additions(const hdf5::File& earlier, const hdf5::File& file);

/// Returns the file's format version. Throws InputError if tourney did not write the file, or if
/// its format is newer than this release knows.
std::int64_t read_format_version(const hdf5::File& file);
/// Reads everything but the learning and the runs' details. Throws std::exception if the file is
/// damaged.
Results read_snapshot(const hdf5::File& file);
/// Reads the learning, and throws as read_snapshot() does. It is separate because damage here need
/// not cost the runs.
Learning read_learning(const hdf5::File& file);

}  // namespace tourney::results
