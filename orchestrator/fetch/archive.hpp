#pragma once

#include <map>
#include <string>

#include "base/values/units.hpp"
#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

/// The regular files of a tar archive, by name less any folder. The archive and each member may be
/// gzipped; a member's ".gz" is dropped. Nothing is written. Links, and members whose paths are
/// absolute or go up, are passed over with a message. Throws FetchError, which names `source`, if
/// it is damaged or unpacks to more than `limit`.
std::map<std::string, std::string> unpack_archive(std::string bytes, const std::string& source,
                                                  Bytes limit);

}  // namespace tourney::orchestrator
