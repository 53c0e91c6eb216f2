#pragma once

#include <cstdint>
#include <unordered_set>

#include "workers/minlp/solvers/spatial/heuristics/local_solver.hpp"
#include "workers/minlp/solvers/spatial/search/bounding.hpp"

namespace tourney::workers::minlp {

/// Turns a guess into a solution: it rounds the discrete choices, solves what is left locally, and
/// offers the result to the incumbent.
class Completer {
 public:
  Completer(const Model& model, Bounder& bounder)
      : model_(model),
        bounder_(bounder),
        problem_(bounder.problem),
        ipopt_(bounder.problem, bounder.stop) {}

  /// `automatic` shares the work between the two local solvers, by their success so far.
  enum class Solver : std::uint8_t { automatic, ipopt, sequential_lp };
  void complete(Box box, const Point& point, Solver solver = Solver::automatic);

  /// Returns where a local solver ends if the integers may be fractional.
  Point relax(const Box& box, Point start);

  /// Tells whether the point's integers, rounded, have been completed before.
  [[nodiscard]] bool has_tried(const Point& point) const {
    return tried_.contains(assignment_of(point));
  }

  /// Estimates the microseconds spent in local solvers, in a way that is the same on every machine.
  [[nodiscard]] double work() const { return ipopt_.work() + lp_work_; }

 private:
  /// Returns a hash of the point's integers, rounded.
  [[nodiscard]] std::uint64_t assignment_of(const Point& point) const;
  [[nodiscard]] bool ipopt_is_due() const;
  void solve_by_ipopt(const Box& box, Point start, LocalSolver::Manner manner);
  void solve_by_lps(const Box& box, Point point);

  const Model& model_;
  Bounder& bounder_;
  const Reformulation& problem_;
  LocalSolver ipopt_;
  std::unordered_set<std::uint64_t> tried_;
  double lp_work_ = 0;
  double polishing_work_ = 0;
  int ipopt_runs_ = 0;
  /// These count each solver's new incumbents.
  int ipopt_wins_ = 0;
  int lp_wins_ = 0;
};

}  // namespace tourney::workers::minlp
