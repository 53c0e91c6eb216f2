#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/values/random.hpp"
#include "models/data/archive.hpp"
#include "models/data/matrix.hpp"

namespace tourney::models {

/// Rows in single precision, padded with zeros to whole vector registers.
struct PackedRows {
  static constexpr std::size_t lanes = 8;
  explicit PackedRows(const Matrix& matrix);
  [[nodiscard]] const float* row(std::size_t index) const { return values.data() + index * stride; }

  std::size_t columns;
  std::size_t stride;
  std::vector<float> values;
};

/// One extremely randomised tree. At each node every feature offers one threshold, drawn evenly
/// between its least and greatest value there, and the offer that most lowers the squared error
/// over all targets is taken.
class Tree {
 public:
  Tree() = default;
  Tree(const PackedRows& inputs, const PackedRows& targets, Rows rows, int min_leaf,
       double feature_share, Random random);
  Tree(ArchiveReader& archive, std::size_t inputs, std::size_t outputs);
  void save(ArchiveWriter& archive) const;

  /// Adds its predictions for the rows of `inputs` from `first` up to `last` to those rows of
  /// `sums`.
  void add_predictions(const PackedRows& inputs, std::size_t first, std::size_t last,
                       Matrix& sums) const;

 private:
  struct Node {
    /// `leaf` for a leaf.
    std::uint32_t feature = leaf;
    float threshold = 0;
    /// The child for values up to the threshold, with the other right after it; or where a leaf's
    /// values start.
    std::uint32_t next = 0;
  };
  static constexpr std::uint32_t leaf = 0xFFFF'FFFF;

  std::vector<Node> nodes_;
  std::vector<float> values_;
};

}  // namespace tourney::models
