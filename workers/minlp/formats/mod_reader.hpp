#pragma once

#include <filesystem>
#include <string_view>

#include "workers/minlp/model/model.hpp"

// The reader of AMPL's .mod files, as far as MINLPLib and small hand-written models use the
// language.

namespace tourney::workers::minlp {

/// Reads a scalar AMPL model: one with no sets or indexing. Variables keep the order of
/// their declarations, and of several objectives it takes the first. Commands that only solve or
/// print are passed over; any that could change the problem is refused. `file` only names it in an
/// InputError.
Model parse_mod(const std::filesystem::path& file, std::string_view text);

}  // namespace tourney::workers::minlp
