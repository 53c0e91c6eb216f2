#include "workers/minlp/formats/sos_suffixes.hpp"

#include <algorithm>

namespace tourney::workers::minlp {

std::vector<OrderedSet> sets_from_suffixes(const Suffix& sosno, Suffix ref) {
  std::map<double, OrderedSet> numbered;
  for (const auto& [variable, number] : sosno) {
    if (number == 0) continue;
    numbered[number].order = number > 0 ? 1 : 2;
    numbered[number].members.push_back(variable);
  }
  std::vector<OrderedSet> sets;
  for (auto& [number, set] : numbered) {
    std::ranges::stable_sort(set.members, {}, [&](std::uint32_t member) { return ref[member]; });
    sets.push_back(std::move(set));
  }
  return sets;
}

}  // namespace tourney::workers::minlp
