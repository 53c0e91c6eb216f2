#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "workers/namespace.hpp"

namespace tourney::workers {

/// One of our executables, which lie side by side.
std::filesystem::path own_program(const std::string& name);

/// The folder of the solver definitions that ship with tourney.
std::filesystem::path shipped_solvers();

/// Looks on PATH, then among the programs that `./bootstrap solvers` installed.
std::optional<std::filesystem::path> find_program(const std::string& name);

bool is_executable(const std::filesystem::path& file);

/// This process's environment, as NAME=VALUE.
std::vector<std::string> current_environment();

/// The environment of a run: ours, less what would change a solver's behaviour unrecorded or break
/// one that uses MPI itself; with its thread count and temporary folder; then `extra`.
std::vector<std::string> clean_environment(const std::filesystem::path& directory, int threads,
                                           const std::vector<std::string>& extra = {});

}  // namespace tourney::workers
