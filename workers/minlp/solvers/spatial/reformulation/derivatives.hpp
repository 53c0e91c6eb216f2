#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"
#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

/// Computes exact sparse first and second derivatives of some of a reformulation's variables, the
/// outputs, with respect to some of the model's own, the inputs. Inputs are numbered by their
/// position in the list of inputs.
class Derivatives {
 public:
  /// Finds the sparsity patterns, or returns nothing if they need more than `max_entries` entries.
  /// The result refers to `problem`.
  static std::optional<Derivatives> of(const Reformulation& problem, std::span<const Index> inputs,
                                       std::span<const Index> outputs, std::size_t max_entries,
                                       const std::atomic<bool>& stop = never_stop);

  /// Returns the inputs that an output depends on, in ascending order.
  [[nodiscard]] const std::vector<int>& support(Index output) const { return support_[output]; }
  /// Returns the row and column of each entry in the Hessian's lower triangle.
  [[nodiscard]] const std::vector<std::pair<int, int>>& hessian_entries() const { return entries_; }

  /// Computes the gradients at `point`, which must have values for the auxiliaries too.
  void differentiate(const Point& point);
  /// Returns the gradient that was last computed, in the order of the output's support.
  [[nodiscard]] const std::vector<double>& gradient(Index output) const {
    return gradient_[output];
  }
  /// Fills `entries` with the Hessian of the weighted sum of the outputs. `weights` is indexed by
  /// variable, and `point` must be the one that was last differentiated.
  void hessian(const Point& point, std::vector<double> weights, std::span<double> entries) const;

 private:
  explicit Derivatives(const Reformulation& problem)
      : problem_(&problem), support_(problem.size()), gradient_(problem.size()) {}

  const Reformulation* problem_;
  /// These auxiliaries lie between inputs and outputs. They ascend.
  std::vector<Index> varying_;
  std::vector<std::vector<int>> support_;
  std::vector<std::vector<double>> gradient_;
  std::vector<std::pair<int, int>> entries_;
  /// This lists the entry that each product of two gradient elements goes to, in the order in which
  /// `hessian` computes them.
  std::vector<std::uint32_t> entry_of_product_;
  /// This is scratch space by input, and all zero between calls.
  std::vector<double> dense_;
};

}  // namespace tourney::workers::minlp
