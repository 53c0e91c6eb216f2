#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "results/record/history.hpp"
#include "results/record/judgement.hpp"
#include "workers/run/solver_definition.hpp"

namespace re2 {
class RE2;
}

namespace tourney::workers {

/// What a pattern may be named for: the values it may capture, then the words.
const std::vector<std::string>& pattern_names();
/// The names of the words.
const std::vector<std::string>& claimed_status_names();

/// Why `pattern` cannot serve under that name, or "".
std::string pattern_fault(const std::string& name, const std::string& pattern);

/// Whether the rules give `code` to the word of that name.
bool has_code(const OutputRules& rules, const std::string& word, int code);
/// The word, other than "feasible", that the rules give to a result code.
ClaimedStatus claimed_status_of_code(const OutputRules& rules, int code);

/// Follows a solver's output as it comes, in time linear in its length. The last match counts, but
/// nothing overrules a word that says the run is void.
class OutputParser {
 public:
  /// `solver` must outlive it.
  OutputParser(const SolverDefinition& solver, Sense sense, Seconds time_limit);

  void feed(std::string_view piece, Seconds time);
  /// Reads a last line that has no ending.
  void finish(Seconds time);

  [[nodiscard]] const Claims& claims() const { return claims_; }
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] const std::string& printed_solution() const { return solution_; }
  /// When it printed its solution or, if it printed none, first printed its last objective.
  [[nodiscard]] Seconds answer_time() const {
    return solution_.empty() ? objective_time_ : solution_time_;
  }

 private:
  enum class Find : std::uint8_t { objective, dual_bound, solution, word };
  struct Rule {
    const re2::RE2* pattern;
    Find find;
    ClaimedStatus status;
  };

  void read_line(std::string_view line, Seconds time);
  void read_table_row(std::string_view line);
  void set(double& value, std::string_view text) const;

  const SolverDefinition& solver_;
  Sense sense_;
  Seconds time_limit_;
  std::vector<Rule> rules_;
  /// Matches wherever any rule does, so that most lines are passed over in bulk.
  const re2::RE2* any_rule_ = nullptr;
  std::string unfinished_line_;
  std::vector<std::string> headings_;
  Claims claims_;
  History history_;
  std::string solution_;
  Seconds solution_time_{missing};
  Seconds objective_time_{missing};
};

}  // namespace tourney::workers
