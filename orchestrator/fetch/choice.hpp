#pragma once

#include <string>
#include <vector>

#include "orchestrator/fetch/library.hpp"
#include "orchestrator/fetch/request.hpp"

// This file decides which of a library's instances a request asks for.

namespace tourney::orchestrator {

struct Choice {
  /// These are in the library's order. Each appears once, and has a plain name and a file.
  std::vector<Listing> instances;
  /// These say why an instance that the user may expect is not among them.
  std::vector<std::string> remarks;
  /// These were asked for, and may be in a part of the library that could not be listed.
  std::vector<std::string> unlisted;
};

/// Chooses the instances to fetch. A name may be written in any letter case, or as its file's name.
/// It throws InputError for an unknown name if the index has no gaps, and if nothing is left to ask
/// for.
Choice choose_instances(const Index& index, const FetchRequest& request);

}  // namespace tourney::orchestrator
