#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"
#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

/// Exact sparse first and second derivatives of some of a reformulation's variables, the outputs,
/// by some of the model's own, the inputs. An input is known here by its place among the inputs.
class Derivatives {
 public:
  /// Nothing if the derivatives would have more than `most_entries`.
  static std::optional<Derivatives> of(const Reformulation& problem, std::span<const Index> inputs,
                                       std::span<const Index> outputs, std::size_t max_entries,
                                       const std::atomic<bool>& stop = never_stop);

  /// The inputs that an output depends on.
  [[nodiscard]] const std::vector<int>& support(Index output) const { return support_[output]; }
  /// The entries of the Hessian's lower triangle.
  [[nodiscard]] const std::vector<std::pair<int, int>>& hessian_entries() const { return entries_; }

  /// `point` must be complete.
  void differentiate(const Point& point);
  /// In the order of its support.
  [[nodiscard]] const std::vector<double>& gradient(Index output) const {
    return gradient_[output];
  }
  /// Of the sum of the outputs times `weights`, which are by variable, at the point last
  /// differentiated.
  void hessian(const Point& point, std::vector<double> weights, std::span<double> entries) const;

 private:
  explicit Derivatives(const Reformulation& problem)
      : problem_(&problem), support_(problem.size()), gradient_(problem.size()) {}

  const Reformulation* problem_;
  /// The auxiliaries that lie between inputs and outputs, ascending.
  std::vector<Index> varying_;
  std::vector<std::vector<int>> support_;
  std::vector<std::vector<double>> gradient_;
  std::vector<std::pair<int, int>> entries_;
  /// The entry that each product of two gradients' elements goes to, in the order of `hessian`.
  std::vector<std::uint32_t> slots_;
  std::vector<double> dense_;
};

}  // namespace tourney::workers::minlp
