#pragma once

#include <functional>

#include "results/store/hdf5.hpp"
#include "results/study/results.hpp"

// The layout of a results file, which docs/results-file.md describes.

namespace tourney {

/// Raised when a release writes what earlier ones would misread.
inline constexpr std::int64_t format_version = 1;

/// The results must be arranged. Calls `checkpoint` now and then, which may throw to give up.
void write_snapshot(const hdf5::File& file, const Results& results,
                    const std::function<void()>& checkpoint);

/// Everything but the details, which stay on disk. Throws std::exception for a file that is not
/// ours, is damaged or is of a newer format.
Results read_snapshot(const hdf5::File& file);

}  // namespace tourney
