#pragma once

#include <functional>
#include <memory>

#include "base/text/descriptor.hpp"
#include "results/record/results.hpp"
#include "results/store/hdf5.hpp"

// Logs, solutions and histories lie end to end in one flat dataset each, those of the current runs
// first. They are streamed, since together they may be larger than memory.

namespace tourney::results {

/// Reads from a snapshot, and from the journal beside it. Either may be absent. Errors name `file`.
std::shared_ptr<DetailSource> open_details(const std::filesystem::path& file,
                                           const hdf5::File* snapshot, Descriptor journal);

/// Where `write_details` puts each run's detail: the current runs, then the superseded ones.
std::vector<DetailLocation> packed_locations(const Results& results);

/// Calls `checkpoint` between runs, which may throw to give up.
void write_details(const hdf5::File& file, const Results& results,
                   const std::function<void()>& checkpoint);

}  // namespace tourney::results
