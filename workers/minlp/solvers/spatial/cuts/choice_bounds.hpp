#pragma once

#include "workers/minlp/solvers/spatial/cuts/separator.hpp"
#include "workers/minlp/solvers/spatial/tightening/implications.hpp"

namespace tourney::workers::minlp {

/// Separates implied bounds for a choice, which is a set of binaries of which at most one is 1.
/// Each alternative bounds a variable in its own way, and the cut weighs them all.
class ChoiceBoundSeparator : public Separator {
 public:
  ChoiceBoundSeparator(const Reformulation& problem, const Implications& implications,
                       const Box& root);

  double separate(Relaxation& relaxation, const Box& box, std::vector<Inequality>& cuts) override;

 private:
  /// A ChoiceBound says that `bounded` is at least `if_none`, plus a step for the chosen binary.
  struct ChoiceBound {
    Term bounded;
    double if_none = 0;
    std::vector<Term> steps;
  };
  struct Choice {
    std::vector<Index> binaries;
    std::vector<ChoiceBound> bounds;
  };

  /// Keeps the choice if it gives any bounds. With `exactly_one`, one of its binaries must be 1.
  void add_choice(std::vector<Index> binaries, bool exactly_one, const Implications& implications,
                  const Box& root);

  const Reformulation& problem_;
  std::vector<Choice> choices_;
  std::size_t entries_ = 0;
};

}  // namespace tourney::workers::minlp
