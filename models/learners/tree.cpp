#include "models/learners/tree.hpp"

#include <algorithm>
#include <optional>

// The loops below run across the features, so that all their offers are weighed in one pass over a
// node's rows. Each lane adds in the same order with or without AVX2, so the trees are the same.
#if defined(__x86_64__) && !defined(__clang__)
#define TOURNEY_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define TOURNEY_VECTORISED
#endif

namespace tourney::models {
namespace {

constexpr std::size_t lanes = PackedRows::lanes;
using Lanes =
    float __attribute__((vector_size(lanes * sizeof(float)), aligned(alignof(float)), may_alias));

/// For each feature, its offer at one node.
struct Offers {
  Offers(std::size_t features, std::size_t outputs)
      : draws(features),
        thresholds(features),
        counts(features),
        gains(features),
        sums(outputs * lanes) {}

  /// From 0 to 1: where in its range the threshold lies.
  std::vector<float> draws;
  std::vector<float> thresholds;
  /// Of the rows at or below the threshold.
  std::vector<float> counts;
  std::vector<float> gains;
  std::vector<float> sums;
};

/// `residuals` has the targets of `rows` less their means, row by row.
TOURNEY_VECTORISED void weigh_offers(const PackedRows& inputs, std::span<const std::uint32_t> rows,
                                     const float* residuals, std::size_t outputs, Offers& offers) {
  const auto size = static_cast<float>(rows.size());
  auto* const sums = reinterpret_cast<Lanes*>(offers.sums.data());
  for (std::size_t first = 0; first < inputs.stride; first += lanes) {
    const float* const column = inputs.values.data() + first;
    Lanes low = *reinterpret_cast<const Lanes*>(column + rows.front() * inputs.stride);
    Lanes high = low;
    for (const std::uint32_t row : rows) {
      const Lanes values = *reinterpret_cast<const Lanes*>(column + row * inputs.stride);
      low = values < low ? values : low;
      high = values > high ? values : high;
    }
    const Lanes threshold =
        low + *reinterpret_cast<const Lanes*>(&offers.draws[first]) * (high - low);
    Lanes count{};
    for (std::size_t output = 0; output < outputs; ++output) sums[output] = Lanes{};
    const float* residual = residuals;
    for (const std::uint32_t row : rows) {
      const Lanes below = *reinterpret_cast<const Lanes*>(column + row * inputs.stride) <= threshold
                              ? Lanes{} + 1
                              : Lanes{};
      count += below;
      for (std::size_t output = 0; output < outputs; ++output) sums[output] += below * *residual++;
    }
    Lanes squares{};
    for (std::size_t output = 0; output < outputs; ++output) squares += sums[output] * sums[output];
    *reinterpret_cast<Lanes*>(&offers.thresholds[first]) = threshold;
    *reinterpret_cast<Lanes*>(&offers.counts[first]) = count;
    *reinterpret_cast<Lanes*>(&offers.gains[first]) = squares / (count * (size - count));
  }
}

class Splitter {
 public:
  Splitter(const PackedRows& inputs, const PackedRows& targets, int min_leaf, double feature_share,
           Random random)
      : inputs_(inputs),
        targets_(targets),
        min_leaf_(static_cast<float>(min_leaf)),
        invited_below_(static_cast<std::uint32_t>(feature_share * 0x10000)),
        random_(random),
        offers_(inputs.stride, targets.columns),
        invited_(inputs.columns),
        means_(targets.columns) {}

  /// Of the rows last given to `choose`.
  [[nodiscard]] const std::vector<float>& means() const { return means_; }
  [[nodiscard]] float threshold(std::size_t feature) const { return offers_.thresholds[feature]; }

  /// The feature to split on; nothing for a leaf.
  std::optional<std::uint32_t> choose(std::span<const std::uint32_t> rows) {
    const auto size = static_cast<float>(rows.size());
    if (!centre(rows) || size < 2 * min_leaf_) return std::nullopt;
    for (std::size_t feature = 0; feature < inputs_.columns; ++feature) {
      const std::uint64_t bits = random_.next();
      offers_.draws[feature] =
          static_cast<float>(static_cast<std::uint32_t>(bits >> 40)) * 0x1p-24F;
      invited_[feature] = static_cast<std::uint32_t>(bits);
    }
    weigh_offers(inputs_, rows, residuals_.data(), targets_.columns, offers_);

    // An invited feature beats the others, which are there in case none can split. Small nodes have
    // many offers that part the rows alike, so equal gains are settled by lot.
    std::uint64_t best = 0;
    std::uint32_t chosen = 0;
    for (std::uint32_t feature = 0; feature < inputs_.columns; ++feature) {
      const float count = offers_.counts[feature];
      const bool valid = std::min(count, size - count) >= min_leaf_;
      const bool invited = (invited_[feature] >> 16) < invited_below_;
      const std::uint64_t gain = std::bit_cast<std::uint32_t>(offers_.gains[feature]) >> 8;
      const std::uint64_t standing =
          valid ? (invited ? (gain + 1) << 17 : 0) + (invited_[feature] & 0xFFFF) + 1 : 0;
      chosen = standing > best ? feature : chosen;
      best = std::max(best, standing);
    }
    return best > 0 ? std::optional(chosen) : std::nullopt;
  }

 private:
  /// Sets the means and residuals; false if all rows have the same targets.
  bool centre(std::span<const std::uint32_t> rows) {
    const std::size_t outputs = targets_.columns;
    const float* const first = targets_.row(rows.front());
    residuals_.resize(std::max(residuals_.size(), rows.size() * outputs));
    bool varied = false;
    for (std::size_t output = 0; output < outputs; ++output) {
      double sum = 0;
      for (const std::uint32_t row : rows) {
        sum += targets_.row(row)[output];
        varied |= targets_.row(row)[output] != first[output];
      }
      means_[output] = static_cast<float>(sum / static_cast<double>(rows.size()));
    }
    float* residual = residuals_.data();
    for (const std::uint32_t row : rows) {
      for (std::size_t output = 0; output < outputs; ++output) {
        *residual++ = targets_.row(row)[output] - means_[output];
      }
    }
    return varied;
  }

  const PackedRows& inputs_;
  const PackedRows& targets_;
  float min_leaf_;
  std::uint32_t invited_below_;
  Random random_;
  Offers offers_;
  /// Random bits: the upper half decides whether the feature is invited, the lower half is its lot.
  std::vector<std::uint32_t> invited_;
  std::vector<float> means_;
  std::vector<float> residuals_;
};

}  // namespace

PackedRows::PackedRows(const Matrix& matrix)
    : columns(matrix.columns),
      stride((columns + lanes - 1) / lanes * lanes),
      values(matrix.rows * stride) {
  for (std::size_t index = 0; index < matrix.rows; ++index) {
    for (std::size_t column = 0; column < columns; ++column) {
      values[index * stride + column] =
          static_cast<float>(std::clamp(matrix(index, column), -1e30, 1e30));
    }
  }
}

Tree::Tree(const PackedRows& inputs, const PackedRows& targets, Rows rows, int min_leaf,
           double feature_share, Random random)
    : nodes_(1) {
  Splitter splitter(inputs, targets, min_leaf, feature_share, random);
  std::vector<std::pair<std::uint32_t, std::span<std::uint32_t>>> open{{0, rows}};
  while (!open.empty()) {
    const auto [index, members] = open.back();
    open.pop_back();
    const std::optional<std::uint32_t> feature = splitter.choose(members);
    if (!feature) {
      nodes_[index].next = static_cast<std::uint32_t>(values_.size());
      values_.insert(values_.end(), splitter.means().begin(), splitter.means().end());
      continue;
    }
    const Node node{*feature, splitter.threshold(*feature),
                    static_cast<std::uint32_t>(nodes_.size())};
    nodes_[index] = node;
    nodes_.resize(nodes_.size() + 2);
    std::size_t below = 0;
    for (std::uint32_t& row : members) {
      const bool goes_below = inputs.row(row)[node.feature] <= node.threshold;
      std::swap(row, members[below]);
      below += goes_below ? 1 : 0;
    }
    open.emplace_back(node.next + 1, members.subspan(below));
    open.emplace_back(node.next, members.first(below));
  }
  nodes_.shrink_to_fit();
  values_.shrink_to_fit();
}

Tree::Tree(ArchiveReader& archive, std::size_t inputs, std::size_t outputs)
    : nodes_(archive.list<std::vector<Node>>()), values_(archive.list<std::vector<float>>()) {
  require_sound(!nodes_.empty() && outputs <= values_.size());
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    require_sound(node.feature == leaf ? node.next <= values_.size() - outputs
                                       : node.feature < inputs && node.next > index &&
                                             node.next < nodes_.size() - 1);
  }
}

void Tree::save(ArchiveWriter& archive) const {
  archive.list(nodes_);
  archive.list(values_);
}

void Tree::add_predictions(const PackedRows& inputs, std::size_t first, std::size_t last,
                           Matrix& sums) const {
  for (std::size_t index = first; index < last; ++index) {
    const float* const row = inputs.row(index);
    const Node* node = nodes_.data();
    while (node->feature != leaf) {
      node = &nodes_[node->next + (row[node->feature] <= node->threshold ? 0 : 1)];
    }
    for (std::size_t output = 0; output < sums.columns; ++output) {
      sums(index, output) += values_[node->next + output];
    }
  }
}

}  // namespace tourney::models
