#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "workers/namespace.hpp"

namespace tourney::workers::minlp {

struct SparseEntry {
  int index = 0;
  double value = 0;
};

/// A dense vector is skipped in blocks of this many zeros.
inline constexpr int zero_block = 8;

inline bool is_zero_block(const double* block) {
  std::uint64_t bits = 0;
  for (int index = 0; index < zero_block; ++index)
    bits |= std::bit_cast<std::uint64_t>(block[index]);
  return bits == 0;
}

/// Calls `visit(index)` for each nonzero of `dense` in ascending order. That may change later
/// entries.
template <class Visit>
void for_each_nonzero(const std::vector<double>& dense, const Visit& visit) {
  const auto size = static_cast<int>(dense.size());
  for (int first = 0; first < size; first += zero_block) {
    if (first + zero_block <= size && is_zero_block(&dense[first])) continue;
    for (int index = first; index < std::min(size, first + zero_block); ++index) {
      if (dense[index] != 0) visit(index);
    }
  }
}

/// Does the same in descending order, and down to the index `lowest`.
template <class Visit>
void for_each_nonzero_downwards(const std::vector<double>& dense, int lowest, const Visit& visit) {
  for (auto end = static_cast<int>(dense.size()); end > lowest; end -= zero_block) {
    if (end >= zero_block && is_zero_block(&dense[end - zero_block])) continue;
    for (int index = end; index-- > std::max(lowest, end - zero_block);) {
      if (dense[index] != 0) visit(index);
    }
  }
}

/// Holds the rows or the columns of a sparse matrix, one after another in one array. Its memory is
/// kept when it is cleared, since the search fills it again for every LP.
class SparseVectors {
 public:
  void clear() {
    entries_.clear();
    starts_.assign(1, 0);
  }

  /// Adds an entry to the open vector, which `close` then appends to the list and `discard` drops.
  void push(int index, double value) {
    // Storing the fields one by one avoids a stall on reading a half-written temporary.
    SparseEntry& entry = entries_.emplace_back();
    entry.index = index;
    entry.value = value;
  }
  void close() { starts_.push_back(entries()); }
  void discard() { entries_.resize(starts_.back()); }
  [[nodiscard]] std::span<SparseEntry> open() {
    return std::span(entries_).subspan(starts_.back());
  }

  [[nodiscard]] int size() const { return static_cast<int>(starts_.size()) - 1; }
  [[nodiscard]] int entries() const { return static_cast<int>(entries_.size()); }
  [[nodiscard]] std::span<const SparseEntry> operator[](int vector) const {
    return {entries_.data() + starts_[vector], entries_.data() + starts_[vector + 1]};
  }

  [[nodiscard]] double dot(int vector, const std::vector<double>& dense) const {
    // With two sums, an addition need not wait for the one before it.
    const std::span<const SparseEntry> entries = (*this)[vector];
    double even = entries.size() % 2 == 1 ? entries.back().value * dense[entries.back().index] : 0;
    double odd = 0;
    for (std::size_t next = 1; next < entries.size(); next += 2) {
      even += entries[next - 1].value * dense[entries[next - 1].index];
      odd += entries[next].value * dense[entries[next].index];
    }
    return even + odd;
  }

  /// Adds a multiple of one of the vectors to `dense`.
  void add_to(std::vector<double>& dense, int vector, double factor) const {
    for (const auto& [index, value] : (*this)[vector]) dense[index] += factor * value;
  }

  /// Replaces each entry's index by its entry in `numbers`.
  void renumber(const std::vector<int>& numbers) {
    for (SparseEntry& entry : entries_) entry.index = numbers[entry.index];
  }

  /// Becomes the `count` vectors that run across those of `other`, from its vector `first` on.
  void transpose(const SparseVectors& other, int count, int first = 0) {
    starts_.assign(count + 2, 0);
    const auto given = std::span(other.entries_).subspan(other.starts_[first]);
    for (const SparseEntry& entry : given) ++starts_[entry.index + 2];
    for (int vector = 0; vector < count; ++vector) starts_[vector + 2] += starts_[vector + 1];
    entries_.resize(given.size());
    for (int vector = first; vector < other.size(); ++vector) {
      for (const auto& [index, value] : other[vector])
        entries_[starts_[index + 1]++] = {vector, value};
    }
    starts_.pop_back();
  }

 private:
  std::vector<SparseEntry> entries_;
  std::vector<int> starts_{0};
};

}  // namespace tourney::workers::minlp
