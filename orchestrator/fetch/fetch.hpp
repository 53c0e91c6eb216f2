#pragma once

#include "orchestrator/fetch/request.hpp"

// This is the work of `tourney fetch`, which downloads instances from a public library.

namespace tourney::orchestrator {

/// Adds what the folder lacks, and prints the chosen instances' files. One file's failure does not
/// keep the others from being fetched; it is thrown at the end.
void fetch(const FetchRequest& request);

}  // namespace tourney::orchestrator
