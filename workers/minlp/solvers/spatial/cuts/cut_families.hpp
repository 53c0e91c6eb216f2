#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "workers/minlp/solvers/spatial/cuts/product_graph.hpp"
#include "workers/minlp/solvers/spatial/cuts/separator.hpp"
#include "workers/minlp/solvers/spatial/search/ration.hpp"
#include "workers/minlp/solvers/spatial/tightening/implications.hpp"

namespace tourney::workers::minlp {

/// Runs the separators, chooses among their cuts, and learns which families are worth their time.
class CutFamilies {
 public:
  /// The relaxation must have been made for `root`, and outlive this along with the implications.
  CutFamilies(const Reformulation& problem, Relaxation& relaxation,
              const Implications& implications, const Box& root);

  /// At the root all families run, and their cuts are kept in a pool. In a node, only those that
  /// are due run.
  enum class Scope : std::uint8_t { root, node };
  /// Adds cuts for the last point to the relaxation, and returns their number.
  std::size_t separate(const Box& box, Scope scope);
  /// Records what the solve after `separate` has gained and cost, and what branching would have.
  void credit(Yield round, Yield branching);

  /// Estimates the microseconds spent so far, in a way that is the same on every machine.
  [[nodiscard]] double work() const { return work_; }

 private:
  struct Family {
    /// The pool has none.
    std::unique_ptr<Separator> separator;
    Ration ration = {};
    /// If it ran in the last round, it took this work.
    std::optional<double> work = {};
  };
  struct Candidate {
    std::shared_ptr<const Row> row;
    std::size_t family = 0;
    double violation = 0;
    double norm = 0;
  };

  void consider(std::shared_ptr<const Row> row, std::size_t family);
  /// Keeps the deepest candidates that are not nearly parallel to a deeper one.
  void select(std::size_t count);

  Relaxation& relaxation_;
  ProductGraph graph_;
  std::vector<Family> families_;
  /// These cuts hold all over the root's box, and have been binding there.
  Rows pool_;
  std::vector<Candidate> candidates_;
  /// The last round had this scope, and its cuts start at this row of the LP.
  Scope scope_ = Scope::root;
  std::size_t first_row_ = 0;
  double work_ = 0;
};

}  // namespace tourney::workers::minlp
