#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "workers/run/file_digests.hpp"

namespace tourney::workers {

/// From the first to the second, both included.
using CodeRange = std::pair<int, int>;

/// How to read what a solver prints and returns.
struct OutputRules {
  /// Regular expressions, tried on each line, by what they find. Those for "objective", "bound",
  /// "ub", "lb" and "solution" capture a value; the others are named after a ClaimedStatus.
  std::map<std::string, std::vector<std::string>> patterns;
  /// A progress table: its "separator", and the headings of its "objective" and "bound" columns.
  std::map<std::string, std::string> table;
  /// Whether it prints negated values on a maximisation.
  bool minimises = false;
  /// The result codes in its solution file, by ClaimedStatus. Those of "feasible" vouch for the
  /// point.
  std::map<std::string, std::vector<CodeRange>> codes{
      {"feasible", {{0, 99}}}, {"infeasible", {{200, 298}}}, {"unbounded", {{300, 399}}}};
  std::vector<int> exit_codes{0};
};

/// How to run a solver. The built-in ones are described in the same way.
struct SolverDefinition {
  std::string name;
  /// The problem family it solves; empty for any.
  std::string problem;
  /// Whether its bounds and its "infeasible" are meant as proofs.
  bool proves = false;
  /// The traits of instances that it must not be given.
  std::vector<std::string> declines;
  /// The extensions of the formats that it reads itself. If there are none, it reads a family's
  /// common format or, where a family has no such format, all of them.
  std::vector<std::string> reads;
  /// With placeholders such as {instance}.
  std::vector<std::string> command;
  /// Each is a placeholder too. Those that the command does not use are written as `option_format`,
  /// to `option_file` if there is one and else at the end of the command.
  std::map<std::string, std::string> options;
  std::string option_format = "{name}={value}";
  std::string option_file;
  std::map<std::string, std::string> environment;
  /// Where it leaves its solution, within the run's folder.
  std::string solution = "{solution}";
  OutputRules output;

  // These are filled in once its program has been found.
  /// A built-in solver reads every dialect of its formats.
  bool built_in = false;
  KeyedFiles files;
};

}  // namespace tourney::workers
