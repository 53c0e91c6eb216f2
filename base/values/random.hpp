#pragma once

#include <cstdint>
#include <utility>
#include <vector>

// The standard library's distributions differ between implementations, but a seed must give the
// same results everywhere. So tourney has a generator of its own.

namespace tourney::base {

/// This is SplitMix64 (Steele, Lea and Flood, 2014). It adds a fixed odd number to its state and
/// scrambles the sum. The constants are those of the reference implementation.
class Random {
 public:
  /// Each `stream` of a seed is independent of the others.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

  std::uint64_t next() { return mix(state_ += 0x9E3779B97F4A7C15); }
  /// Returns a number in [0, 1), made from 53 random bits.
  double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  /// Returns an integer in [0, `end`). `end` must fit in 32 bits.
  std::size_t below(std::size_t end) { return (next() >> 32) * end >> 32; }

  /// Puts the items in a random order, by the Fisher-Yates method.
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
