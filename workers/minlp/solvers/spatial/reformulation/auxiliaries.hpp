#pragma once

#include <unordered_map>

#include "workers/minlp/solvers/spatial/reformulation/affine.hpp"
#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"

namespace tourney::workers::minlp {

/// Builds a reformulation, and gives equal definitions one variable. The functions that add to it
/// throw Unsupported for a coefficient that is not finite, and Interrupted once `stop` is raised.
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

  /// Each of these returns a variable with that definition. `sum` must be normalised, and a lone
  /// variable stands for itself.
  Index sum(const Affine& sum);
  Index product(Index left, Index right);
  Index quotient(Index top, Index bottom);
  /// This one also restricts the operand to the curve's domain.
  Index curve(const Curve& curve, Index operand);

  /// Adds a constraint on `body`, which must be normalised. Restriction explains the other
  /// arguments.
  void restrict(const Affine& body, Interval range, Interval locked, bool implied = false);

  /// Marks the variables that the restrictions and `objective` depend on.
  [[nodiscard]] std::vector<bool> in_use(const Affine& objective) const;

  /// Returns the reformulation, without the auxiliaries that nothing uses.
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
