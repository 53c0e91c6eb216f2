#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "workers/tsp/solvers/rollout/arc_table.hpp"

namespace tourney::workers::tsp {

/// A greedy path through some cities and home, which can tell cheaply what greedy does when one of
/// them is taken away: the same up to that city, then a detour, and the same again once the detour
/// stands on the same city with the same ones behind it. That is most often at once.
///
/// The path fills the slots from 1 to `last()`, and home the next; a city's slot is 0 if it is not
/// on the path. Removing a city leaves a hole, after which only `remove` and `excess` may be used.
class alignas(64) Completion {
 public:
  using Slot = int;

  struct Stop {
    ShortCity city = 0;
    /// The next slot that is no hole; 0 in a hole.
    ShortCity next = 0;
    /// Of the arc into it.
    std::uint32_t excess = 0;
  };

  struct Detour {
    /// Of its arcs; the one home included, if it goes that far.
    Excess excess = 0;
    /// The slot at which it rejoins the path: `last() + 1` for home, 0 if it was given up.
    Slot rejoin = 0;
  };

  Completion(const ArcTable& table, int size, City home)
      : table_(&table), home_(home), path_(size + 1), slot_of_(size) {}

  /// Goes from `start` through all of `cities`, of which it is one.
  void build(City start, std::span<const City> cities) {
    for (const City city : cities) slot_of_[city] = 1;
    last_ = static_cast<Slot>(cities.size());
    path_[1] = {static_cast<ShortCity>(start), 2, 0};
    slot_of_[start] = 0;
    excess_ = 0;
    for (Slot slot = 2; slot <= last_; ++slot) {
      const Arc arc = nearest_after(path_[slot - 1].city, 0);
      path_[slot] = {arc.to, static_cast<ShortCity>(slot + 1), arc.excess};
      slot_of_[arc.to] = 0;
      excess_ += arc.excess;
    }
    for (Slot slot = 1; slot <= last_; ++slot) {
      slot_of_[path_[slot].city] = static_cast<ShortCity>(slot);
    }
    excess_ += path_[last_ + 1].excess =
        static_cast<std::uint32_t>(table_->excess(path_[last_].city, home_));
  }

  /// Before `build` is called again.
  void clear() {
    for (Slot slot = 1; slot <= last_; ++slot) slot_of_[path_[slot].city] = 0;
  }

  [[nodiscard]] Slot last() const { return last_; }
  [[nodiscard]] const Stop& stop(Slot slot) const { return path_[slot]; }
  [[nodiscard]] Excess excess() const { return excess_; }

  /// What follows the slot before `gap` if the city in `gap`, not the first, is taken away. Gives
  /// up once its excess is over `budget`. Leaves the path as it was.
  Detour explore(Slot gap, Excess budget) {
    undo_.resize(path_.size());
    auto* undone = undo_.data();
    const Detour detour =
        walk<true>(path_[gap - 1].city, gap, budget, [&](Slot, Arc arc, ShortCity old_slot) {
          *undone++ = {arc.to, old_slot};
        });
    for (const auto* entry = undo_.data(); entry != undone; ++entry) {
      slot_of_[entry->first] = entry->second;
    }
    return detour;
  }

  /// Takes a city other than the first off the path for good.
  void remove(City city) {
    const Slot gap = std::exchange(slot_of_[city], 0);
    Slot before = gap - 1;
    while (path_[before].next == 0) --before;
    Excess replaced = path_[gap].excess;
    Slot end = before;
    const Detour detour =
        walk<false>(path_[before].city, gap, 0, [&](Slot slot, Arc arc, ShortCity) {
          path_[end = slot].city = arc.to;
          replaced += std::exchange(path_[slot].excess, arc.excess);
        });
    path_[before].next = std::exchange(path_[gap].next, 0);
    for (Slot slot = before; slot != end;) {
      slot = path_[slot].next;
      slot_of_[path_[slot].city] = static_cast<ShortCity>(slot);
    }
    if (detour.rejoin > last_) {
      replaced += std::exchange(path_[last_ + 1].excess,
                                static_cast<std::uint32_t>(table_->excess(path_[end].city, home_)));
    }
    excess_ += detour.excess - replaced;
  }

 private:
  /// The nearest city whose slot is after `slot`. Testing several at once, without a branch, is
  /// slower.
  [[nodiscard]] Arc nearest_after(City from, Slot slot) const {
    const ShortCity* const slot_of = slot_of_.data();
    const Arc* arc = table_->arcs_from(from);
    while (slot_of[arc->to] <= slot) ++arc;
    return *arc;
  }

  /// Goes on from `city` as if the one in `gap` were gone. It clears the slot of each city that it
  /// passes, and tells `pass` of it.
  template <bool budgeted, class Pass>
  Detour walk(City city, Slot gap, Excess budget, const Pass& pass) {
    Excess spent = 0;
    Slot furthest = gap;
    const Slot last = last_;
    for (Slot slot = path_[gap].next; slot <= last; slot = budgeted ? slot + 1 : path_[slot].next) {
      const Arc arc = nearest_after(city, gap);
      city = arc.to;
      const ShortCity old_slot = std::exchange(slot_of_[city], 0);
      pass(slot, arc, old_slot);
      spent += arc.excess;
      furthest = std::max<Slot>(furthest, old_slot);
      if (budgeted && spent > budget) return {spent, 0};
      if (((old_slot ^ slot) | (furthest ^ slot)) == 0) return {spent, slot};
    }
    return {spent + table_->excess(city, home_), last + 1};
  }

  const ArcTable* table_;
  City home_;
  std::vector<Stop> path_;
  std::vector<ShortCity> slot_of_;
  std::vector<std::pair<ShortCity, ShortCity>> undo_;
  Slot last_ = 0;
  Excess excess_ = 0;
};

}  // namespace tourney::workers::tsp
