#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "workers/minlp/model/model.hpp"

// The order that the .nl format prescribes for variables, constraints and shared sub-expressions.

namespace tourney::workers::minlp {

/// Says where each part of a model stands in its .nl file. It depends on the model alone, so a
/// solution file can be mapped back without the .nl file.
struct NlLayout {
  explicit NlLayout(const Model& model);

  /// Variables are grouped by where they occur nonlinearly. In each block the continuous ones come
  /// first, then the binary ones, then the other integers.
  enum Block : std::uint8_t { in_both, in_constraints, in_objective, in_neither };
  struct BlockSize {
    std::size_t all = 0;
    std::size_t binary = 0;
    std::size_t discrete = 0;
  };

  /// Tells whether the function has an expression with a variable in it.
  [[nodiscard]] bool nonlinear(const Function& function) const {
    return function.expression && varies[*function.expression];
  }

  /// A node's entry is true if it has a variable in it.
  std::vector<bool> varies;
  /// These two hold the model's indices in the file's order.
  std::vector<std::uint32_t> variables;
  std::vector<std::uint32_t> constraints;
  /// This holds the file's index of each of the model's variables.
  std::vector<std::uint32_t> column;
  std::array<BlockSize, 4> blocks{};
  /// Operators with several users become defined variables. These list them in the file's order,
  /// and count them for each block.
  std::vector<NodeId> shared;
  std::array<std::size_t, 3> shared_counts{};
};

}  // namespace tourney::workers::minlp
