#pragma once

#include <vector>

#include "workers/tsp/solvers/local_search/evolution/alternating_cycles.hpp"
#include "workers/tsp/solvers/local_search/evolution/edge_assembly.hpp"
#include "workers/tsp/solvers/local_search/evolution/edge_entropy.hpp"
#include "workers/tsp/solvers/team.hpp"

// The tours of the genetic algorithm, and one generation of it.

namespace tourney::workers::tsp {

/// This says how hard a pair of parents is searched for a child.
struct Breeding {
  /// The search ends after so many cycles, or when it has so many shorter children to choose from.
  int cycles;
  int children;
  /// `EdgeAssembly::assemble` explains this.
  int reach;
};

/// Holds tours of a symmetric instance that improve by taking edges from each other. What becomes
/// of them does not depend on the size of the team.
class Population {
 public:
  struct Member {
    LinkedTour tour;
    Length length;
  };
  /// This tells what a generation achieved.
  struct Progress {
    /// This is the share of the members that improved.
    double improved;
    /// This is the share of the cities that the mean pair was compared on.
    double swept;
  };

  Population(const SearchGraph& graph, Team& team, Random random);

  [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }
  [[nodiscard]] const Member& best() const;

  void add(Member member);
  void remove_worst();

  /// Pairs the members in a random ring, and replaces each by its best child with the next, if it
  /// has a shorter one.
  Progress breed(const Breeding& breeding, const Schedule& schedule);

 private:
  /// Each thread has its own.
  struct alignas(thread_separation) Workspace {
    AlternatingCycles cycles;
    EdgeAssembly assembly;
  };
  /// This is the outcome for one pair. Without a shorter child, the gain is 0.
  struct alignas(thread_separation) Mating {
    Child child;
    int searched = 0;
  };

  void mate(std::size_t pair, Workspace& workspace, Random random, const Breeding& breeding,
            const Schedule& schedule);

  int cities_;
  Team& team_;
  Random random_;
  std::vector<Member> members_;
  EdgeEntropy entropy_;
  std::vector<Workspace> workspaces_;
  std::vector<Mating> matings_;
  /// The next generation compares its pairs from this city upwards.
  City window_ = 0;
};

}  // namespace tourney::workers::tsp
