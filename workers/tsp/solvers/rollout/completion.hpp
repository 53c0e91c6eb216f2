#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "workers/tsp/solvers/rollout/arc_table.hpp"

// The idea that makes rollout fast: two greedy completions that differ by one city are nearly the
// same path, so one can be had from the other in a few steps.

namespace tourney::workers::tsp {

/// Holds a greedy path through some cities and home, and tells cheaply what greedy does when one of
/// them is taken away. Greedy goes the same way up to that city, and then makes a detour. It
/// rejoins the path once it stands on the same city with the same ones behind it, which is most
/// often at once.
///
/// A slot is a position on the path. The path fills the slots from 1 to `last()`, and home the
/// next; a city's slot is 0 if it is not on the path. Removing a city leaves a hole, after which
/// only `remove` and `excess` may be used.
class alignas(64) Completion {
 public:
  using Slot = int;

  struct Stop {
    ShortCity city = 0;
    /// This is the next slot that is not a hole, or 0 in a hole.
    ShortCity next = 0;
    /// This is the excess of the arc into the city.
    std::uint32_t excess = 0;
  };

  struct Detour {
    /// The excess includes that of the arc home, if the detour goes that far.
    Excess excess = 0;
    /// The detour rejoins the path at this slot: `last() + 1` for home, or 0 if it was given up.
    Slot rejoin = 0;
  };

  Completion(const ArcTable& table, int size, City home)
      : table_(&table), home_(home), path_(size + 1), slot_of_(size) {}

  /// Builds the greedy path from `start` through all of `cities`, which must include `start`.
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

  /// Forgets the path. It must be called before `build` is called again.
  void clear() {
    for (Slot slot = 1; slot <= last_; ++slot) slot_of_[path_[slot].city] = 0;
  }

  [[nodiscard]] Slot last() const { return last_; }
  [[nodiscard]] const Stop& stop(Slot slot) const { return path_[slot]; }
  [[nodiscard]] Excess excess() const { return excess_; }

  /// Returns the detour that greedy makes without the city in slot `gap`, which must not be the
  /// first. It gives up once the excess is over `budget`, and leaves the path as it was.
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
  /// Returns the arc to the nearest city whose slot is after `slot`. Testing several at once,
  /// without a branch, is slower.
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
      // The detour has rejoined if this city and all before it were on the path up to this slot.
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
