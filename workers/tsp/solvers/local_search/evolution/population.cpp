#include "workers/tsp/solvers/local_search/evolution/population.hpp"

#include <algorithm>

// The generations of Nagata and Kobayashi (2013). A child replaces only its own parent, and the
// child that gains the most length for the entropy that it loses is chosen. That keeps the
// population diverse for long. Here all pairs of a generation look for cycles in the same window of
// cities, which sweeps over the instance, so that the work stays in the processor's cache.

namespace tourney::workers::tsp {
namespace {

/// A child that loses no entropy counts as losing this little, which puts it ahead of all that do.
constexpr double least_entropy_loss = 1e-9;

/// Most cycles take little longer than reading the clock.
constexpr int cycles_per_clock_check = 8;

}  // namespace

Population::Population(const SearchGraph& graph, Team& team, Random random)
    : cities_(graph.cities().size()),
      team_(team),
      random_(random),
      entropy_(cities_),
      workspaces_(team.size(), {AlternatingCycles(cities_), EdgeAssembly(graph)}) {}

const Population::Member& Population::best() const {
  return *std::ranges::min_element(members_, {}, &Member::length);
}

void Population::add(Member member) {
  entropy_.count(member.tour, 1);
  members_.push_back(std::move(member));
}

void Population::remove_worst() {
  const auto worst = std::ranges::max_element(members_, {}, &Member::length);
  entropy_.count(worst->tour, -1);
  members_.erase(worst);
}

void Population::mate(std::size_t pair, Workspace& workspace, Random random,
                      const Breeding& breeding, const Schedule& schedule) {
  const LinkedTour& parent = members_[pair].tour;
  Mating& mating = matings_[pair];
  mating.child.gain = 0;
  workspace.cycles.start(parent, members_[(pair + 1) % members_.size()].tour, window_);
  double best_merit = 0;
  for (int cycles = 0, children = 0; cycles < breeding.cycles && children < breeding.children;
       ++cycles) {
    if (cycles % cycles_per_clock_check == 0 && schedule.out_of_time()) break;
    const std::span<const City> cycle = workspace.cycles.next(random);
    if (cycle.empty()) break;
    const Child* const child = workspace.assembly.assemble(parent, cycle, breeding.reach);
    if (child == nullptr) continue;
    ++children;
    const double merit = static_cast<double>(child->gain) /
                         std::max(least_entropy_loss, entropy_.loss(parent, child->changes));
    if (merit > best_merit) {
      best_merit = merit;
      mating.child = *child;
    }
  }
  mating.searched = workspace.cycles.searched();
}

Population::Progress Population::breed(const Breeding& breeding, const Schedule& schedule) {
  random_.shuffle(members_);
  matings_.resize(members_.size());
  const std::uint64_t seed = random_.next();
  team_.for_each(members_.size(), 1, [&](std::size_t pair, int thread) {
    mate(pair, workspaces_[thread], Random(seed, pair), breeding, schedule);
  });

  double improved = 0;
  double searched = 0;
  for (std::size_t pair = 0; pair < members_.size(); ++pair) {
    const Mating& mating = matings_[pair];
    searched += mating.searched + 1;
    if (mating.child.gain == 0) continue;
    improved += 1;
    entropy_.relink(members_[pair].tour, mating.child.changes);
    members_[pair].length.value -= mating.child.gain;
  }
  team_.for_each(members_.size(), 1, [&](std::size_t pair, int) {
    if (const Child& child = matings_[pair].child; child.gain > 0)
      members_[pair].tour.relink(child.changes);
  });

  // A window that spans most of the instance would hardly move, so it jumps instead.
  const auto width = static_cast<int>(searched / size());
  window_ =
      2 * width > cities_ ? static_cast<City>(random_.below(cities_)) : (window_ + width) % cities_;
  return {improved / size(), searched / size() / cities_};
}

}  // namespace tourney::workers::tsp
