#include "workers/minlp/solvers/spatial/heuristics/completion.hpp"

#include <bit>
#include <cmath>

#include "base/values/random.hpp"
#include "workers/minlp/solvers/spatial/heuristics/rounding.hpp"
#include "workers/minlp/solvers/spatial/heuristics/sequential_lp.hpp"

// Neither local solver is the better on all models. Sequential LPs are quick, and good at finding a
// feasible point among many equations. Ipopt converges quickly to an optimum that is not a vertex.

namespace tourney::workers::minlp {
namespace {

/// By this many steps, sequential LPs are near an optimum or are only creeping.
constexpr int max_slp_steps = 50;
/// A point of Ipopt's that violates no restriction by more than this is worth restoring.
constexpr double max_restorable_violation = 0.1;
/// Ipopt gets this share of the work of sequential LPs, if both have had the same success.
constexpr double ipopt_share = 0.5;
/// A run on a small model takes about this many microseconds.
constexpr double usual_ipopt_work = 5e4;
/// Polishing new incumbents may take this share of all work, besides one run.
constexpr double polishing_share = 0.2;
/// On a larger model it goes first and gets as much, since its work grows more slowly with size.
constexpr Index max_variables_for_lps_first = 2000;

/// Returns the problem's own bounds for the variables that `box` leaves free. Propagated bounds
/// touch the feasible set, which leaves a barrier no room.
Box loosened(Box box, const Reformulation& problem) {
  for (Index variable = 0; variable < problem.originals; ++variable) {
    if (box[variable].width() > 0 && !box[variable].fixed()) box[variable] = problem.box[variable];
  }
  return box;
}

}  // namespace

std::uint64_t Completer::assignment_of(const Point& point) const {
  std::uint64_t hash = 0;
  for (Index variable = 0; variable < problem_.originals; ++variable) {
    if (!problem_.integer[variable]) continue;
    hash = Random(hash, std::bit_cast<std::uint64_t>(std::round(point[variable]) + 0.0)).next();
  }
  return hash;
}

bool Completer::ipopt_is_due() const {
  if (problem_.originals > max_variables_for_lps_first)
    return ipopt_.work() * (1 + lp_wins_) <= lp_work_ * (1 + ipopt_wins_);
  // One run can take as long as a hundred of the other solver, so it must be earned beforehand.
  return (ipopt_.work() + usual_ipopt_work) * (1 + lp_wins_) <
         ipopt_share * lp_work_ * (1 + ipopt_wins_);
}

void Completer::solve_by_ipopt(const Box& box, Point start, LocalSolver::Manner manner) {
  Point point = ipopt_.solve(box, std::move(start), manner);
  Incumbent& incumbent = bounder_.incumbent;
  if (incumbent.offer(point)) {
    ipopt_wins_ += manner == LocalSolver::Manner::warm ? 0 : 1;
    return;
  }
  if (!(point[problem_.objective] <
        incumbent.value() - (incumbent.exists() ? incumbent.tolerance() : 0)) ||
      std::ranges::any_of(problem_.restrictions, [&](const Restriction& restriction) {
        return !restriction.implied &&
               !(restriction.range.excess(point[restriction.variable]) <= max_restorable_violation);
      })) {
    return;
  }
  SequentialLp lps(problem_, box, bounder_.stop);
  lps.restore(box, point);
  lp_work_ += lps.work();
  ipopt_wins_ += incumbent.offer(point) ? 1 : 0;
}

void Completer::solve_by_lps(const Box& box, Point point) {
  SequentialLp lps(problem_, box, bounder_.stop);
  lps.optimise(box, point, max_slp_steps);
  lp_work_ += lps.work();
  if (!bounder_.incumbent.offer(point)) return;
  ++lp_wins_;
  if (lps.converged() || polishing_work_ > polishing_share * (bounder_.work() + lp_work_)) return;
  const double before = ipopt_.work();
  solve_by_ipopt(box, std::move(point), LocalSolver::Manner::warm);
  polishing_work_ += ipopt_.work() - before;
}

void Completer::complete(Box box, const Point& point, Solver solver) {
  if (!round_discrete(model_, bounder_, box, point)) return;
  Point start(point.begin(), point.begin() + problem_.originals);
  for (Index variable = 0; variable < problem_.originals; ++variable) {
    start[variable] = box[variable].clamp(start[variable]);
  }
  tried_.insert(assignment_of(start));
  bounder_.incumbent.offer(start);
  if (solver == Solver::sequential_lp || (solver == Solver::automatic && !ipopt_is_due())) {
    return solve_by_lps(box, std::move(start));
  }
  // With no integers there is no other assignment to try, so the first solution is worth waiting
  // for.
  const bool patient =
      !bounder_.incumbent.exists() && integers_to_round(problem_, problem_.box, point).empty();
  // The runs go through the four combinations of manner and bounds.
  const int run = ipopt_runs_++;
  solve_by_ipopt(run % 4 == 0 || run % 4 == 3 ? loosened(std::move(box), problem_) : box,
                 std::move(start),
                 run % 2 == 1 ? LocalSolver::Manner::bold
                 : patient    ? LocalSolver::Manner::patient
                              : LocalSolver::Manner::steady);
}

Point Completer::relax(const Box& box, Point start) {
  if (ipopt_is_due()) return ipopt_.solve(box, std::move(start), LocalSolver::Manner::steady);
  SequentialLp lps(problem_, box, bounder_.stop);
  lps.optimise(box, start, max_slp_steps);
  lp_work_ += lps.work();
  return start;
}

}  // namespace tourney::workers::minlp
