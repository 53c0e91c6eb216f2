#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

/// A ColouredGraph is a directed graph with a number on each vertex and arc, in which automorphisms
/// can be looked for. Those are permutations of the vertices that keep all arcs and numbers.
class ColouredGraph {
 public:
  /// This has a hash for each vertex. An automorphism only exchanges vertices with equal hashes.
  using Colours = std::vector<std::uint64_t>;

  /// The searches give up once they have visited `budget` arcs and vertices in all.
  ColouredGraph(Colours colours, std::int64_t budget)
      : given_(std::move(colours)), arcs_(given_.size()), budget_(budget) {}

  void add_arc(Index from, Index to, std::uint64_t label) { arcs_[from].emplace_back(to, label); }

  /// Returns the given colours, refined until equal ones have equal surroundings.
  Colours first_colours();
  /// Returns them refined again, after `vertex` has been given a colour of its own.
  Colours singled_out(Colours colours, Index vertex);

  /// Returns an automorphism that takes each vertex to one that has in `to` the colour that it has
  /// in `from`. It may miss one, but what it returns has been checked arc by arc.
  std::optional<std::vector<Index>> match(Colours from, Colours to);

  [[nodiscard]] bool exhausted() const { return budget_ < 0; }

 private:
  void refine(Colours& colours);
  [[nodiscard]] bool is_automorphism(const std::vector<Index>& image);

  Colours given_;
  std::vector<std::vector<std::pair<Index, std::uint64_t>>> arcs_;
  std::int64_t budget_;
};

}  // namespace tourney::workers::minlp
