#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "workers/tsp/rollout/arc_table.hpp"

namespace tourney::tsp {

/// A greedy path through some cities and home, which can tell cheaply what greedy does when one of
/// them is taken away: the same up to that city, then a detour, and the same again once the detour
/// stands on the same city with the same ones behind it. That is most often at once.
///
/// The path fills the slots up to `last()`, from 1 until a city is removed; slot 0 means "not on
/// it".
class alignas(64) Completion {
 public:
  using Slot = int;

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
    for (Slot slot = first_; slot <= last_; ++slot) slot_of_[path_[slot].to] = 0;
    constexpr ShortCity waiting = 0xFFFF;
    for (const City city : cities) slot_of_[city] = waiting;
    first_ = 1;
    last_ = static_cast<Slot>(cities.size());
    path_[1] = {static_cast<ShortCity>(start), 0};
    slot_of_[start] = 1;
    excess_ = 0;
    for (Slot slot = 2; slot <= last_; ++slot) {
      const Arc* arc = table_->arcs_from(path_[slot - 1].to);
      while (slot_of_[arc->to] != waiting) ++arc;
      path_[slot] = *arc;
      slot_of_[arc->to] = static_cast<ShortCity>(slot);
      excess_ += arc->excess;
    }
    excess_ += (path_[last_ + 1] = arc_home(path_[last_].to)).excess;
  }

  [[nodiscard]] Slot last() const { return last_; }
  /// The arc into a slot; the one after the last leads home.
  [[nodiscard]] Arc arc(Slot slot) const { return path_[slot]; }
  [[nodiscard]] Excess excess() const { return excess_; }

  /// What follows the slot before `gap` if the city in `gap`, not the first, is taken away. Gives
  /// up once its excess is over `budget`. Leaves the path as it was.
  Detour explore(Slot gap, Excess budget) {
    undo_.resize(path_.size());
    Slot end = 0;
    const Detour detour = walk<true>(gap, budget, end, [&](Slot slot, Arc arc, ShortCity old_slot) {
      undo_[slot] = {arc.to, old_slot};
    });
    for (Slot slot = gap + 1; slot <= end; ++slot) slot_of_[undo_[slot].first] = undo_[slot].second;
    return detour;
  }

  /// Takes a city other than the first off the path for good.
  void remove(City city) {
    const Slot gap = slot_of_[city];
    Slot end = 0;
    Excess replaced = path_[gap].excess;
    const Detour detour = walk<false>(gap, 0, end, [&](Slot slot, Arc arc, ShortCity) {
      replaced += std::exchange(path_[slot], arc).excess;
    });
    for (Slot slot = gap + 1; slot <= end; ++slot)
      slot_of_[path_[slot].to] = static_cast<ShortCity>(slot);
    // The slots before the gap move up to close it.
    slot_of_[city] = 0;
    const auto below = static_cast<ShortCity>(gap - 1);
    for (ShortCity& slot : slot_of_) {
      slot = static_cast<ShortCity>(slot + (static_cast<ShortCity>(slot - 1) < below ? 1 : 0));
    }
    std::copy_backward(&path_[first_], &path_[gap], &path_[gap + 1]);
    ++first_;
    if (detour.rejoin > last_)
      replaced += std::exchange(path_[last_ + 1], arc_home(path_[last_].to)).excess;
    excess_ += detour.excess - replaced;
  }

 private:
  [[nodiscard]] Arc arc_home(City from) const {
    return {static_cast<ShortCity>(home_), static_cast<std::uint32_t>(table_->excess(from, home_))};
  }

  /// Clears the slot of each city it passes, up to slot `end`, and tells `pass` of it.
  template <bool budgeted, class Pass>
  Detour walk(Slot gap, Excess budget, Slot& end, const Pass& pass) {
    ShortCity* const slot_of = slot_of_.data();
    City city = path_[gap - 1].to;
    Excess spent = 0;
    Slot furthest = gap;
    const Slot last = last_;
    for (Slot slot = gap + 1; slot <= last; ++slot) {
      const Arc* arc = table_->arcs_from(city);
      while (slot_of[arc->to] <= gap) ++arc;
      city = arc->to;
      const ShortCity old_slot = std::exchange(slot_of[city], 0);
      pass(slot, *arc, old_slot);
      spent += arc->excess;
      furthest = std::max<Slot>(furthest, old_slot);
      end = slot;
      if (budgeted && spent > budget) return {spent, 0};
      if (((old_slot ^ slot) | (furthest ^ slot)) == 0) return {spent, slot};
    }
    return {spent + table_->excess(city, home_), last + 1};
  }

  const ArcTable* table_;
  City home_;
  std::vector<Arc> path_;
  std::vector<ShortCity> slot_of_;
  std::vector<std::pair<ShortCity, ShortCity>> undo_;
  Slot first_ = 1;
  Slot last_ = 0;
  Excess excess_ = 0;
};

}  // namespace tourney::tsp
