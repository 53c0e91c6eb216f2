#pragma once

#include <filesystem>
#include <string_view>

#include "workers/minlp/model/model.hpp"

// The reader of OSiL, one of the formats in which MINLPLib is published.

namespace tourney::workers::minlp {

/// Reads an instance in OSiL, the XML format of Optimization Services. Of several objectives it
/// takes the first. `file` only names it in an InputError.
Model parse_osil(const std::filesystem::path& file, std::string_view text);

}  // namespace tourney::workers::minlp
