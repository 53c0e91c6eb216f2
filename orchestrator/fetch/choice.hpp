#pragma once

#include <string>
#include <vector>

#include "orchestrator/fetch/library.hpp"
#include "orchestrator/fetch/request.hpp"

namespace tourney::orchestrator {

struct Choice {
  /// In the library's order, each once, and each with a plain name and a file.
  std::vector<Listing> instances;
  /// Why an instance that the user may expect is not among them.
  std::vector<std::string> remarks;
  /// What was asked for, and may be in a part of the library that could not be listed.
  std::vector<std::string> unlisted;
};

/// A name may be written in any case, and as its file. If the index has no gaps, throws InputError
/// for an unknown name, and if nothing is left.
Choice choose_instances(const Index& index, const FetchRequest& request);

}  // namespace tourney::orchestrator
