#pragma once

#include <map>
#include <string>

#include "base/values/units.hpp"
#include "orchestrator/namespace.hpp"

// This file unpacks a downloaded archive in memory, trusting neither its sizes nor its paths.

namespace tourney::orchestrator {

/// Returns the regular files of a tar archive, by their names without any folder. The archive and
/// each member may be gzipped; a member's ".gz" is dropped. Links, and members whose paths are
/// absolute or go up, are passed over with a message. It throws FetchError, which names `source`,
/// if the archive is damaged or unpacks to more than `limit`.
std::map<std::string, std::string> unpack_archive(std::string bytes, const std::string& source,
                                                  Bytes limit);

}  // namespace tourney::orchestrator
