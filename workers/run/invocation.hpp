#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "results/record/limits.hpp"
#include "workers/run/solver_definition.hpp"

namespace tourney::workers {

using Placeholders = std::map<std::string, std::string, std::less<>>;

/// The values of the placeholders that every solver may use.
Placeholders run_placeholders(const std::filesystem::path& instance,
                              const std::filesystem::path& solution, const Limits& limits,
                              std::int64_t seed);

/// The names in braces in `text`, other than a shell's ${NAME}.
std::vector<std::string> placeholders_in(std::string_view text);

bool uses_placeholder(const SolverDefinition& solver, const std::string& name);

/// Replaces the known placeholders, once: braces in a value, and unknown names, stay as they are.
std::string expand(std::string_view text, const Placeholders& values);

/// One run of a solver, with nothing left to fill in.
struct Invocation {
  std::vector<std::string> command;
  std::vector<std::string> environment;
  /// The content of the definition's option file.
  std::string options;
  std::string solution;
};

Invocation invoke(const SolverDefinition& solver, Placeholders values);

/// The words as one line that a shell would split into the same words.
std::string quote_for_shell(const std::vector<std::string>& words);

}  // namespace tourney::workers
