#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "workers/minlp/model/model.hpp"

namespace tourney::workers::minlp {

/// Where a model's variables, constraints and shared sub-expressions stand in an .nl file, which
/// prescribes their order. It depends on the model alone.
struct NlLayout {
  explicit NlLayout(const Model& model);

  /// Variables by where they occur nonlinearly. In each block the continuous ones come first, then
  /// the binary ones, then the other integers.
  enum Block : std::uint8_t { in_both, in_constraints, in_objective, in_neither };
  struct BlockSize {
    std::size_t all = 0;
    std::size_t binary = 0;
    std::size_t discrete = 0;
  };

  /// Whether the function has an expression with a variable in it.
  [[nodiscard]] bool nonlinear(const Function& function) const {
    return function.expression && varies[*function.expression];
  }

  /// For each node, whether it has a variable in it.
  std::vector<bool> varies;
  /// The model's indices in the file's order, and the file's index of each of the model's
  /// variables.
  std::vector<std::uint32_t> variables;
  std::vector<std::uint32_t> constraints;
  std::vector<std::uint32_t> column;
  std::array<BlockSize, 4> blocks{};
  /// The operators with several users, in the file's order of defined variables; and how many of
  /// them each block has.
  std::vector<NodeId> shared;
  std::array<std::size_t, 3> shared_counts{};
};

}  // namespace tourney::workers::minlp
