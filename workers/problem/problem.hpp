#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "results/record/drawing.hpp"
#include "results/record/instance.hpp"
#include "results/record/judgement.hpp"
#include "results/record/limits.hpp"
#include "workers/problem/catalogue.hpp"
#include "workers/problem/solve_context.hpp"

namespace tourney::workers {

/// What a solver left in its solution file.
struct Returned {
  /// Empty if it gave no solution.
  std::vector<double> values;
  /// Its own code for how it ended, in formats that have one.
  std::optional<int> code;
};

/// A solution, for the user.
struct Presentation {
  /// Its name in `solve --json`, and its value there.
  std::string field;
  std::string json;
  /// For `solve -o`, in a form that `read_solution` takes.
  std::string file;
};

/// An instance, read into memory.
class Problem {
 public:
  virtual ~Problem() = default;

  [[nodiscard]] virtual Inspection inspect() const = 0;

  /// A bound on the optimum that is proven and takes seconds at most; `missing` if there is none.
  [[nodiscard]] virtual double certified_bound() const { return missing; }

  /// Of verified values.
  [[nodiscard]] virtual Presentation present(const std::string& name,
                                             const std::vector<double>& values) const = 0;

  /// Of verified solutions.
  [[nodiscard]] virtual Drawing draw(const std::vector<std::vector<double>>& /*solutions*/) const {
    return {};
  }

  /// Must accept the values of a solution, one on each line, as built-in solvers write them. Throws
  /// InputError for a malformed file.
  [[nodiscard]] virtual Returned read_solution(const std::filesystem::path& file) const = 0;

  /// The same problem as a file in the family's `common_extension`. Throws Unsupported if that
  /// format cannot express it.
  [[nodiscard]] virtual std::string converted() const { throw Unsupported("it has no converter"); }

  /// As `read_solution`, for a solver that was given `converted`. The values are for this problem.
  [[nodiscard]] virtual Returned read_converted_solution(const std::filesystem::path& file) const {
    return read_solution(file);
  }

  /// Trusts nothing about `values`, not even their number. It may move them within the tolerances;
  /// the check is of the values it leaves.
  [[nodiscard]] virtual Check verify(std::vector<double>& values,
                                     const Tolerances& tolerances) const = 0;

  /// Moves a verified solution to a nearby one that is feasible without the help of any tolerance,
  /// up to rounding error. The outcome is `verified`, with the new objective, if that succeeds, and
  /// `violated`, with the reason, if not. A problem that is checked exactly has nothing to move.
  [[nodiscard]] virtual Check repair(std::vector<double>& values) const {
    return verify(values, {});
  }
};

struct BuiltinSolver {
  BuiltinSpec spec;
  /// Gets a problem of its own family and returns its best solution, or nothing. It must return
  /// soon after the context says to stop. Empty here if its spec names another program.
  std::function<std::vector<double>(const Problem&, SolveContext&)> solve;
  /// For `solve --explain`: how the solver sees the problem. Empty if it has nothing to tell.
  std::function<std::string(const Problem&)> explain = {};
};

struct Generator {
  CatalogueEntry entry;
  std::string extension;
  int largest_size = 0;
  /// The text of an instance, which depends on the arguments alone.
  std::function<std::string(const std::string& name, int size, std::uint64_t seed)> write;
};

/// A kind of problem. A new one is a folder that makes one of these, and a line in
/// work/families.cpp.
struct ProblemType {
  /// Its `solvers` and `generators` are filled in from those below.
  ProblemTypeSpec spec;
  /// Reads a file in `format`, which is one of the spec's extensions. Throws InputError, with the
  /// line, for a malformed file; and for settings that do not fit it.
  std::function<std::unique_ptr<Problem>(const std::filesystem::path&, const std::string& format,
                                         const ProblemSettings&)>
      read;
  std::vector<BuiltinSolver> solvers;
  std::vector<Generator> generators;
};

}  // namespace tourney::workers
