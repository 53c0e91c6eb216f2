#pragma once

#include <filesystem>
#include <string_view>

#include "workers/minlp/model/model.hpp"

// The reader of the .nl files that AMPL, Pyomo and JuMP hand to solvers.

namespace tourney::workers::minlp {

/// Reads AMPL's .nl format, text or binary. Of several objectives it takes the first, as solvers
/// do. It checks the segments against the header's counts, since solvers accept some truncated
/// files and solve another problem. `file` only names it in an InputError.
Model parse_nl(const std::filesystem::path& file, std::string_view content);

}  // namespace tourney::workers::minlp
