#pragma once

#include <functional>

#include "results/analysis/audit.hpp"
#include "results/record/results.hpp"
#include "results/store/hdf5.hpp"

// The layout of a results file, which docs/results-file.md describes.

namespace tourney::results {

/// Raised when a release writes what earlier ones would misread.
inline constexpr std::int64_t format_version = 2;

/// The results must be arranged. Calls `checkpoint` now and then, which may throw to give up.
void write_snapshot(const hdf5::File& file, const Results& results, const Audit& audited,
                    const std::function<void()>& checkpoint);

/// Copies what users have added at the root of `earlier` to `file`, which has just been written.
void keep_additions(const hdf5::File& earlier, const hdf5::File& file);

/// Throws InputError for a file that is not ours, or is of a newer format.
std::int64_t read_format_version(const hdf5::File& file);
/// Everything but the learning and the details, which stay on disk. This and `read_learning` throw
/// std::exception for a damaged file.
Results read_snapshot(const hdf5::File& file);
Learning read_learning(const hdf5::File& file);

}  // namespace tourney::results
