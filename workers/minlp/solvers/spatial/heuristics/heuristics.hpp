#pragma once

#include <unordered_set>

#include "base/values/random.hpp"
#include "workers/minlp/solvers/spatial/heuristics/local_solver.hpp"
#include "workers/minlp/solvers/spatial/search/bounding.hpp"

namespace tourney::workers::minlp {

/// Looks for solutions near the relaxation's points, and offers them to the incumbent. It keeps to
/// a share of the work, which is larger while it has success or there is no solution.
class Heuristics {
 public:
  Heuristics(const Model& model, Bounder& bounder, std::int64_t seed)
      : model_(model),
        bounder_(bounder),
        problem_(bounder.problem),
        local_(bounder.problem, bounder.stop),
        random_(static_cast<std::uint64_t>(seed)) {}

  /// Starts from the file's initial guess, or else from the origin.
  void try_guess(const Box& root);
  /// Starts from the solved relaxation of `box`, if the budget allows. It may leave another
  /// relaxation loaded.
  void try_node(const Box& root, const Box& box, const WarmStart& start);

 private:
  /// Fixes the discrete choices as close to `point` as propagation lets it. Returns false at a dead
  /// end.
  bool round(Box& box, const Point& point);
  /// Rounds, and solves what is left locally.
  void complete(Box box, const Point& point);
  /// Fixes one integer after another and solves the relaxation again.
  void dive(const Box& root, Box box, WarmStart start);
  /// Returns a hash of the point's integers, rounded.
  [[nodiscard]] std::uint64_t assignment_of(const Point& point) const;
  /// Tells whether `spent` is within that share of the search's work, adjusted for recent success.
  [[nodiscard]] bool affordable(double spent, double share) const;

  const Model& model_;
  Bounder& bounder_;
  const Reformulation& problem_;
  LocalSolver local_;
  Random random_;
  /// Local solves have had these assignments of the integers.
  std::unordered_set<std::uint64_t> tried_;
  double dive_work_ = 0;
  int attempts_ = 0;
  /// This counts the attempts since the last one that improved the incumbent.
  int failures_ = 0;
};

}  // namespace tourney::workers::minlp
