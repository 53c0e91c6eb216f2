#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "workers/minlp/solvers/spatial/branching/branching.hpp"
#include "workers/minlp/solvers/spatial/heuristics/annealing.hpp"
#include "workers/minlp/solvers/spatial/heuristics/completion.hpp"
#include "workers/minlp/solvers/spatial/heuristics/neighbourhoods.hpp"

namespace tourney::workers::minlp {

/// Shares out work among the primal heuristics, which offer what they find to the incumbent. They
/// keep to a share of the search's work, which is larger while they succeed or there is no
/// solution.
class Heuristics {
 public:
  /// `root` must outlive the heuristics, and may shrink meanwhile.
  Heuristics(const Model& model, Bounder& bounder, Brancher& brancher, const Strategy& strategy,
             const Box& root, std::int64_t seed);

  /// Keeps the root's solved relaxation, from which the neighbourhoods start. It must come before
  /// any node.
  void note_root(WarmStart start) { root_start_ = std::move(start); }

  /// Starts from the file's initial guess, or else from the origin.
  void try_guess();
  /// Starts from the solved relaxation of `box`, if the budget allows. Returns true if it may have
  /// left another relaxation loaded.
  bool try_node(const Box& box, const WarmStart& start);

  /// Returns the work of the search and the heuristics together.
  [[nodiscard]] double total_work() const {
    return bounder_.work() + completer_.work() + other_work_;
  }

 private:
  /// A Seed is the solved node that a heuristic starts from.
  struct Seed {
    const Box& box;
    const WarmStart& start;
    Point point;
    /// The heuristic should end after about this many microseconds of work.
    double budget = 0;
  };

  /// An Account is what one heuristic has cost and achieved.
  struct Account {
    /// This returns false if the heuristic does not apply.
    bool (Heuristics::*run)(const Seed&);
    /// Its claim on the work is in proportion to the first weight until there is a solution, and to
    /// the second after.
    std::array<double, 2> weights;
    double work = 0;
    int wins = 0;
  };

  bool round(const Seed& seed);
  bool dive(const Seed& seed);
  bool dive_nonlinearly(const Seed& seed);
  bool pump(const Seed& seed);
  bool restart(const Seed& seed);
  bool anneal(const Seed& seed);
  bool backtrack(const Seed& seed);
  template <Neighbourhood neighbourhood>
  bool search_near(const Seed& seed);

  /// Searches the box depth first, and tells whether it finished within the budget.
  bool search_within(const Box& box, const Seed& seed);
  /// Completes a point whose integers are whole and new, if the budget for that allows.
  void try_assignment(const Point& point);
  /// Returns the point with its continuous variables, or some of them, moved at random.
  Point scattered(Point point);

  /// Returns the work that the heuristics may still do.
  [[nodiscard]] double allowance() const;

  const Model& model_;
  Bounder& bounder_;
  Brancher& brancher_;
  const Reformulation& problem_;
  Strategy strategy_;
  const Box& root_;
  WarmStart root_start_;
  Random random_;
  Completer completer_;
  std::optional<Annealer> annealer_;
  std::vector<Account> accounts_;
  /// Each neighbourhood leaves this share of the integers free.
  std::array<double, 3> free_shares_;
  /// These add up the work of the accounts, of new assignments, and of what neither the bounder nor
  /// the completer counts.
  double account_work_ = 0;
  double assignment_work_ = 0;
  double other_work_ = 0;
  /// The total work was this when a heuristic last improved the incumbent.
  double last_win_ = 0;
};

}  // namespace tourney::workers::minlp
