#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "workers/minlp/model/model.hpp"

namespace tourney::workers::minlp {

/// The text of an .nl file for the same problem, with its initial guess. The file has its own order
/// of variables, and may have more. Throws Unsupported if the format cannot express the model.
std::string write_nl(const Model& model);

/// How a point for the file that `write_nl` gives becomes one for the model.
struct NlColumns {
  /// The number of the file's variables.
  std::size_t count = 0;
  /// The place among them of each of the model's.
  std::vector<std::uint32_t> positions;
};
NlColumns nl_columns(const Model& model);

}  // namespace tourney::workers::minlp
