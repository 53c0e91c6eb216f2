#include "workers/tsp/solvers/local_search/evolution/linked_tour.hpp"

#include <algorithm>

namespace tourney::workers::tsp {

LinkedTour::LinkedTour(Tour tour)
    : order_(std::move(tour)), position_(order_.size()), links_(order_.size()) {
  for (int index = 0; index < size(); ++index) {
    position_[order_[index]] = index;
    links_[order_[index]] = {order_[wrapped(index - 1)], order_[wrapped(index + 1)]};
  }
}

std::vector<LinkedTour::Piece> LinkedTour::pieces(const std::vector<int>& cuts) const {
  const auto ending_at = [&](std::size_t cut) {
    const int before = cut == 0 ? cuts.back() - size() : cuts[cut - 1];
    return Piece{wrapped(before + 1), cuts[cut] - before, 1};
  };
  std::vector<Piece> joined{ending_at(0)};
  for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
    if (ending_at(cut).count > joined[0].count) joined[0] = ending_at(cut);
  }
  // A piece of one city may be left by either link, and a longer one is left at its far end.
  City previous = links_[order_[joined[0].first]][0];
  while (joined.size() < cuts.size()) {
    const auto [first, count, step] = joined.back();
    const int end = wrapped(first + step * (count - 1));
    if (count > 1) previous = order_[wrapped(end - step)];
    const Links& onward = links_[order_[end]];
    const int entry = position_[onward[onward[0] == previous ? 1 : 0]];
    previous = order_[end];
    const Piece next =
        ending_at((std::ranges::lower_bound(cuts, entry) - cuts.begin()) % cuts.size());
    joined.push_back({entry, next.count, entry == next.first ? 1 : -1});
  }
  return joined;
}

void LinkedTour::relink(std::span<const Relink> changes) {
  std::vector<int> cuts;
  for (const auto& [city, links] : changes) {
    if (!has(links, order_[wrapped(position_[city] + 1)])) cuts.push_back(position_[city]);
    links_[city] = links;
  }
  if (cuts.empty()) return;
  std::ranges::sort(cuts);

  // The pieces that move are all read before any is written. The array is a ring, so a piece is
  // copied in up to two runs.
  std::vector<Piece> targets;
  Tour moved;
  const auto append = [&](auto begin, int offset, int count) {
    const int run = std::min(count, size() - offset);
    moved.insert(moved.end(), begin + offset, begin + offset + run);
    moved.insert(moved.end(), begin, begin + count - run);
  };
  const std::vector<Piece> joined = pieces(cuts);
  int target = joined[0].first;
  for (const auto [first, count, step] : joined) {
    if (first != target || step < 0) {
      targets.push_back({target, count, 1});
      if (step > 0) {
        append(order_.begin(), first, count);
      } else {
        append(order_.rbegin(), size() - 1 - first, count);
      }
    }
    target = wrapped(target + count);
  }
  const City* next = moved.data();
  const auto write = [&](int first, int count) {
    std::copy_n(next, count, order_.begin() + first);
    for (int index = 0; index < count; ++index) position_[next[index]] = first + index;
    next += count;
  };
  for (const Piece& piece : targets) {
    const int run = std::min(piece.count, size() - piece.first);
    write(piece.first, run);
    write(0, piece.count - run);
  }
}

}  // namespace tourney::workers::tsp
