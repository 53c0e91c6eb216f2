#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "workers/minlp/model/model.hpp"

// The entry point for reading a MINLP instance, in any of its formats.

namespace tourney::workers::minlp {

/// Returns the extensions that `read_model` takes.
std::vector<std::string> model_extensions();

/// Reads a file in the format that its extension names. Throws InputError.
Model read_model(const std::filesystem::path& file);
/// Reads a file in the format that `extension` names, whatever the file is called.
Model read_model(const std::filesystem::path& file, const std::string& extension);

}  // namespace tourney::workers::minlp
