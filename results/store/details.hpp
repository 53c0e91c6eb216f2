#pragma once

#include <functional>
#include <memory>

#include "base/text/descriptor.hpp"
#include "results/record/results.hpp"
#include "results/store/hdf5.hpp"

// A run's details are its log, its solution and its history. Those of all runs lie end to end in
// three flat datasets, with the current runs first. They are streamed, because together they may be
// larger than memory.

namespace tourney::results {

/// Returns a reader of the details in `snapshot` and in the journal beside it. Either may be
/// absent. If the snapshot is damaged, the reader throws an InputError that names `file`.
std::shared_ptr<DetailSource> open_details(const std::filesystem::path& file,
                                           const hdf5::File* snapshot, Descriptor journal);

/// Returns where write_details() puts each run's details: first those of the current runs, and then
/// those of the superseded ones.
std::vector<DetailLocation> packed_locations(const Results& results);

/// Writes the three datasets. It calls `checkpoint` between runs, which may throw to cancel.
void write_details(const hdf5::File& file, const Results& results,
                   const std::function<void()>& checkpoint);

}  // namespace tourney::results
