#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "workers/minlp/model/model.hpp"

// Converts a model for external solvers that read only .nl files.

namespace tourney::workers::minlp {

/// Returns the text of an .nl file for the same problem, with its initial guess. The file has its
/// own order of variables, and may have more. Throws Unsupported if the format cannot express the
/// model.
std::string write_nl(const Model& model);

/// Says how a point for the file that `write_nl` gives becomes one for the model.
struct NlColumns {
  /// The file has this many variables.
  std::size_t count = 0;
  /// Each of the model's variables has this index among the file's.
  std::vector<std::uint32_t> positions;
};
NlColumns nl_columns(const Model& model);

}  // namespace tourney::workers::minlp
