#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace tourney::base {

/// SplitMix64. The standard library's distributions differ between implementations, and a seed must
/// give the same figures everywhere.
class Random {
 public:
  /// Each `stream` of a seed is independent of the others.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

  std::uint64_t next() { return mix(state_ += 0x9E3779B97F4A7C15); }
  /// From 0 up to but not including 1.
  double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  /// From 0 up to but not including `end`, which must fit 32 bits.
  std::size_t below(std::size_t end) { return (next() >> 32) * end >> 32; }

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

  std::uint64_t state_;
};

}  // namespace tourney::base
