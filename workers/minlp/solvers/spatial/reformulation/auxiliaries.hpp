#pragma once

#include <unordered_map>

#include "workers/minlp/solvers/spatial/reformulation/affine.hpp"
#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"

namespace tourney::workers::minlp {

/// A reformulation in the making: it gives equal definitions one variable.
class Auxiliaries {
 public:
  /// Starts with the model's variables, which lie in `box`.
  Auxiliaries(const Model& model, const Box& box, const std::atomic<bool>& stop);

  [[nodiscard]] const Definition& definition(Index variable) const {
    return made_.definitions[variable];
  }
  [[nodiscard]] Interval bounds(Index variable) const { return made_.box[variable]; }
  [[nodiscard]] Interval bounds(const Affine& sum) const {
    return Definition{Operation::sum, sum.terms, sum.constant, {}}.image(made_.box);
  }
  [[nodiscard]] bool original(Index variable) const { return variable < made_.originals; }
  [[nodiscard]] bool binary(Index variable) const {
    return made_.integer[variable] && Interval{0, 1}.contains(bounds(variable));
  }
  [[nodiscard]] const Reformulation& so_far() const { return made_; }
  [[nodiscard]] const std::atomic<bool>& stop() const { return stop_; }

  /// `sum` must be tidy. A lone variable stands for itself.
  Index sum(const Affine& sum);
  Index product(Index left, Index right);
  Index quotient(Index top, Index bottom);
  /// Also restricts the operand to the curve's domain.
  Index curve(const Curve& curve, Index operand);

  /// Restricts `body`, which must be tidy. The other arguments are as in a Restriction.
  void restrict(const Affine& body, Interval range, Interval pressed, bool implied = false);

  /// Which variables the restrictions and `objective` depend on.
  [[nodiscard]] std::vector<bool> in_use(const Affine& objective) const;

  /// Drops the auxiliaries that nothing has come to use.
  Reformulation finish(const Affine& objective) &&;

 private:
  Index share(Definition definition);
  Index append(Definition definition);
  void narrow(Index variable, Interval range);

  const std::atomic<bool>& stop_;
  Reformulation made_;
  std::unordered_multimap<std::uint64_t, Index> by_hash_;
  bool contradictory_ = false;
};

}  // namespace tourney::workers::minlp
