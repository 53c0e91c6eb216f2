#pragma once

#include <functional>
#include <limits>
#include <optional>

#include "workers/minlp/solvers/spatial/cuts/cut_families.hpp"
#include "workers/minlp/solvers/spatial/heuristics/incumbent.hpp"
#include "workers/minlp/solvers/spatial/relaxation/relaxation.hpp"
#include "workers/minlp/solvers/spatial/tightening/propagation.hpp"

namespace tourney::workers::minlp {

/// Propagation is charged this many microseconds for each operand that it visits.
inline constexpr double work_per_operand = 0.04;

/// Computes dual bounds on boxes. A bound of infinity means that the box can be pruned; the
/// incumbent has then recorded what that leaves of the global bound.
class Bounder {
 public:
  Bounder(const Reformulation& reformulation, const Box& root, const Implications& implications,
          Propagator& intervals, Incumbent& best, const std::atomic<bool>& stop_flag)
      : problem(reformulation),
        propagator(intervals),
        incumbent(best),
        stop(stop_flag),
        relaxation(reformulation, root, stop_flag),
        families_(reformulation, relaxation, implications, root) {}

  /// Propagates the changes and the incumbent's cutoff. Returns false if the box can be pruned.
  bool propagate(Box& box, std::vector<Index> changed);

  /// Applies and propagates one change. If the box can then be pruned, it takes that back and
  /// returns false.
  bool try_change(Box& box, BoundChange change);

  /// Solves the relaxation as it is loaded, offers its point to the incumbent, and returns the
  /// bound. `known` is a bound that the box has already.
  double solve(const Box& box, double known, int iterations = std::numeric_limits<int>::max());
  enum class Cuts : std::uint8_t { envelopes, all };
  /// Adds cuts and solves again, for `rounds` at most and while that pays, and returns the bound.
  /// The relaxation must have been solved.
  double cut(const Box& box, double known, int rounds, Cuts cuts = Cuts::all);
  /// This gets the bound and the solution after each of the root's rounds. It returns true if it
  /// has loaded another relaxation.
  using RootVisitor = std::function<bool(double, const WarmStart&)>;
  /// Does as `cut` does for the root, where the cuts serve every node and so are worth more rounds.
  double cut_root(const Box& box, double known, int rounds, const RootVisitor& visit);
  /// Records what a child gained before its cuts, and at what cost.
  void note_branching(double parent_bound, double child_bound, double child_work);
  /// Returns what the last children have gained and cost.
  [[nodiscard]] Yield branching_yield() const { return branching_; }
  /// Returns the share of the gap that a rise of the bound closes.
  [[nodiscard]] double gap_share(double from, double to) const;

  /// Tightens the box by the reduced costs of a solve on it, and returns the variables that
  /// changed.
  std::vector<Index> use_reduced_costs(const DualCertificate& certificate, Box& box) const;

  /// Estimates the microseconds spent so far, in a way that is the same on every machine.
  [[nodiscard]] double work() const {
    return relaxation.program().work() + families_.work() +
           work_per_operand * static_cast<double>(propagator.work());
  }

  const Reformulation& problem;
  Propagator& propagator;
  Incumbent& incumbent;
  const std::atomic<bool>& stop;
  Relaxation relaxation;

 private:
  /// Returns the gap above a value of the LP, or a guess at it.
  [[nodiscard]] double gap_above(double value) const;
  /// Adds one round of cuts and solves again. Returns false if there were none.
  bool cut_once(const Box& box, double& bound, std::optional<CutFamilies::Scope> scope);

  CutFamilies families_;
  Yield branching_;
};

}  // namespace tourney::workers::minlp
