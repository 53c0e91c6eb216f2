#pragma once

#include <array>
#include <span>

#include "workers/minlp/solvers/spatial/branching/candidates.hpp"
#include "workers/minlp/solvers/spatial/search/bounding.hpp"

namespace tourney::workers::minlp {

/// Chooses among branchings, and learns how much each variable's raise the bound.
class Brancher {
 public:
  Brancher(Bounder& bounder, Strategy::Branching rule)
      : bounder_(bounder), rule_(rule), history_(bounder.problem.size()) {}

  /// `candidates` must not be empty. The choice comes with what is known of its children's bounds.
  /// It may leave another relaxation loaded.
  Branching choose(std::vector<Branching> candidates, const Box& box, double bound,
                   const WarmStart& start);

  /// That child's LP came out `gain` above its parent's.
  void learn(Index variable, std::size_t child, double amount, double gain);

 private:
  struct Mean {
    double total = 0;
    int count = 0;
  };

  [[nodiscard]] double expected_gain(const Branching& branching, std::size_t child) const;
  [[nodiscard]] bool reliable(Index variable) const;
  /// Solves the children's LPs, and returns their gains.
  std::array<double, 2> probe(Branching& branching, const Box& box, double bound,
                              const WarmStart& start);

  Bounder& bounder_;
  Strategy::Branching rule_;
  /// Gains for a unit amount: by variable and child, and over the continuous and integer ones.
  std::vector<std::array<Mean, 2>> history_;
  std::array<Mean, 2> overall_;
  double probing_work_ = 0;
};

/// Applies narrowings to a box, and returns their variables. An interval may become empty.
std::vector<Index> narrow(Box& box, std::span<const Narrowing> narrowings);

}  // namespace tourney::workers::minlp
