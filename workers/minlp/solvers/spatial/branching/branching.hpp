#pragma once

#include <array>
#include <span>

#include "workers/minlp/solvers/spatial/branching/candidates.hpp"
#include "workers/minlp/solvers/spatial/search/bounding.hpp"

namespace tourney::workers::minlp {

/// Chooses among candidate branchings, and learns how much branching on each variable raises the
/// bound.
class Brancher {
 public:
  Brancher(Bounder& bounder, Strategy::Branching rule)
      : bounder_(bounder),
        rule_(rule),
        history_(bounder.problem.size()),
        outcomes_(bounder.problem.size()) {}

  /// Returns the best of `candidates`, which must not be empty, with what is known of its
  /// children's bounds. It may leave another relaxation loaded.
  Branching choose(std::vector<Branching> candidates, const Box& box, double bound,
                   const WarmStart& start);

  /// Records that a child's bound came out `gain` above its parent's; see Branching::amounts.
  void update_pseudocost(Index variable, std::size_t child, double amount, double gain);
  /// Records how many ranges a child's propagation has narrowed, and whether the child was pruned.
  void note_outcome(Index variable, std::size_t child, std::size_t inferences, bool pruned);

 private:
  struct Mean {
    double total = 0;
    int count = 0;

    void add(double value) {
      total += value;
      ++count;
    }
    [[nodiscard]] double value_or(double otherwise) const {
      return count > 0 ? total / count : otherwise;
    }
  };
  struct Outcomes {
    Mean inferences;
    Mean prunings;
  };

  [[nodiscard]] double expected_gain(const Branching& branching, std::size_t child) const;
  /// Returns how much more than usual a variable's children infer and are pruned, as a factor.
  [[nodiscard]] double promise(Index variable) const;
  [[nodiscard]] bool reliable(Index variable) const;
  /// Solves the children's LPs, and returns their gains.
  std::array<double, 2> strong_branch(Branching& branching, const Box& box, double bound,
                                      const WarmStart& start);

  Bounder& bounder_;
  Strategy::Branching rule_;
  /// These hold the gains for a unit amount, by variable and child. A variable with none yet takes
  /// the overall mean of the continuous variables, or of the integers.
  std::vector<std::array<Mean, 2>> history_;
  std::array<Mean, 2> overall_;
  std::vector<std::array<Outcomes, 2>> outcomes_;
  Outcomes overall_outcomes_;
  double strong_branching_work_ = 0;
};

/// Applies bound changes to a box, and returns their variables. An interval may become empty.
std::vector<Index> narrow(Box& box, std::span<const BoundChange> changes);

}  // namespace tourney::workers::minlp
