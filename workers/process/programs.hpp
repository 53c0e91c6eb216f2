#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "workers/namespace.hpp"

// These functions find the programs that tourney starts, and make the environment that they get.

namespace tourney::workers {

/// Returns the path of one of tourney's own executables, which all lie in one folder.
std::filesystem::path own_program(const std::string& name);

/// Returns the folder of the solver definitions that ship with tourney.
std::filesystem::path shipped_solvers();

/// Looks for a program on PATH, then among those that `./bootstrap solvers` installed. It returns
/// an absolute path, or nothing.
std::optional<std::filesystem::path> find_program(const std::string& name);

bool is_executable(const std::filesystem::path& file);

/// Returns this process's environment as NAME=VALUE entries.
std::vector<std::string> current_environment();

/// Returns the environment for a run. It is ours without the variables that would change a solver's
/// behaviour unrecorded, or break a solver that uses MPI itself. It sets the thread counts of
/// OpenMP and BLAS to `threads`, and the temporary folder to `directory`. The NAME=VALUE entries in
/// `extra` override all others.
std::vector<std::string> clean_environment(const std::filesystem::path& directory, int threads,
                                           const std::vector<std::string>& extra = {});

}  // namespace tourney::workers
