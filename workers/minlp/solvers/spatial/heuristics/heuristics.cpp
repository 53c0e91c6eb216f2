#include "workers/minlp/solvers/spatial/heuristics/heuristics.hpp"

#include <algorithm>
#include <cmath>

#include "workers/minlp/solvers/spatial/heuristics/diving.hpp"
#include "workers/minlp/solvers/spatial/heuristics/feasibility_pump.hpp"
#include "workers/minlp/solvers/spatial/heuristics/rounding.hpp"
#include "workers/minlp/solvers/spatial/search/tree.hpp"

// No heuristic suits all models, so each has an account, and the next to run is the one that has
// cost least for its weight and its successes. The neighbourhoods adapt their size as in Hendel
// (2022).

namespace tourney::workers::minlp {
namespace {

/// The heuristics may take these multiples of the search's own work. Nothing can be pruned by bound
/// until there is a solution. After that the share falls from the second to the third, as the last
/// success recedes.
constexpr double share_without_solution = 3;
constexpr double share_after_success = 0.6;
constexpr double lasting_share = 0.06;
/// While the gap is wide, a proof is unlikely and the solution is what counts. So the lasting share
/// grows with the relative gap, up to that width.
constexpr double share_per_gap = 1;
constexpr double wide_gap = 0.25;
/// Points whose integers are whole and new are the most promising starts, and have their own share.
constexpr double new_assignment_share = 0.5;
/// One run may take this share of all work so far, and at least this many microseconds.
constexpr double run_budget_share = 0.1;
constexpr double min_run_budget = 2e3;
/// A dive that is cut short is wasted, so it may overrun its budget by this factor.
constexpr double dive_budget_factor = 5;
/// Annealing that cools faster than this, in microseconds for each variable, is no better than a
/// descent.
constexpr double annealing_work_per_variable = 25;
/// A heuristic that does not apply is charged this much, so that it is seldom asked.
constexpr double declined_work = 500;
/// A neighbourhood starts with this share of the integers free. It grows by the factor after a
/// search that finished, and shrinks after one that did not.
constexpr double first_free_share = 0.3;
constexpr double free_share_growth = 1.25;
constexpr double max_free_share = 0.8;
/// A heuristic's tree is searched depth first, so it needs little memory.
constexpr Bytes heuristic_tree_memory{0};
/// A random start lies within a multiple of each value's size. The multiple is itself drawn between
/// these, on a logarithmic scale.
constexpr double min_scatter_reach = 0.1;
constexpr double max_scatter_reach = 100;

}  // namespace

Heuristics::Heuristics(const Model& model, Bounder& bounder, Brancher& brancher,
                       const Strategy& strategy, const Box& root, std::int64_t seed)
    : model_(model),
      bounder_(bounder),
      brancher_(brancher),
      problem_(bounder.problem),
      strategy_(strategy),
      root_(root),
      random_(static_cast<std::uint64_t>(seed)),
      completer_(model, bounder),
      annealer_(Annealer::of(problem_, root)),
      // Annealing is by far the best where it applies. The pump and backtracking ignore the
      // incumbent, and a search nearby needs one.
      accounts_{{&Heuristics::round, {1, 1}},
                {&Heuristics::anneal, {4, 6}},
                {&Heuristics::dive, {1, 1}},
                {&Heuristics::search_near<Neighbourhood::agreeing>, {0.5, 2}},
                {&Heuristics::pump, {1, 0}},
                {&Heuristics::dive_nonlinearly, {1, 0.3}},
                {&Heuristics::restart, {1, 1}},
                {&Heuristics::search_near<Neighbourhood::nearby>, {0, 1}},
                {&Heuristics::search_near<Neighbourhood::linear>, {0.5, 0.5}},
                {&Heuristics::backtrack, {1, 0}}} {
  free_shares_.fill(first_free_share);
  strategy_.nodes = Strategy::Order::depth_first;
  strategy_.tightening = std::min(strategy_.tightening, Strategy::Tightening::propagate);
}

void Heuristics::try_guess() {
  Point guess;
  for (Index variable = 0; variable < problem_.originals; ++variable) {
    const double start = model_.variables[variable].start;
    guess.push_back(std::isfinite(start) ? start / problem_.units[variable] : 0);
  }
  bounder_.incumbent.offer(guess);
  const double before = total_work();
  completer_.complete(root_, guess, Completer::Solver::ipopt);
  if (!bounder_.incumbent.exists())
    completer_.complete(root_, guess, Completer::Solver::sequential_lp);
  assignment_work_ += total_work() - before;
}

double Heuristics::allowance() const {
  const Incumbent& incumbent = bounder_.incumbent;
  const double share =
      incumbent.exists()
          ? std::max(lasting_share + share_per_gap * std::min(wide_gap, incumbent.relative_gap()),
                     share_after_success * last_win_ / total_work())
          : share_without_solution;
  return share * (total_work() - account_work_ - assignment_work_) - account_work_;
}

void Heuristics::try_assignment(const Point& point) {
  if (!fractional_integers(problem_, point).empty() || completer_.has_tried(point) ||
      assignment_work_ > new_assignment_share * (total_work() - assignment_work_)) {
    return;
  }
  const double before = total_work();
  completer_.complete(root_, point);
  assignment_work_ += total_work() - before;
}

bool Heuristics::try_node(const Box& box, const WarmStart& start) {
  Incumbent& incumbent = bounder_.incumbent;
  Seed seed{box, start, bounder_.relaxation.point()};
  try_assignment(seed.point);
  // The runs on one node are limited, since other nodes give other starts.
  std::size_t turn = 0;
  for (; turn < accounts_.size() && allowance() > 0 && !bounder_.stop; ++turn) {
    if (incumbent.exists() &&
        seed.point[problem_.objective] >= incumbent.value() - incumbent.tolerance())
      break;
    Account& account = *std::ranges::min_element(accounts_, {}, [&](const Account& of) {
      return (of.work + declined_work) / (of.weights[incumbent.exists() ? 1 : 0] * (1 + of.wins));
    });
    const double to_beat =
        incumbent.exists() ? incumbent.value() - incumbent.tolerance() : infinity;
    const double before = total_work() - assignment_work_;
    seed.budget = std::max(min_run_budget, run_budget_share * total_work());
    const bool applied = (this->*account.run)(seed);
    const double spent = total_work() - assignment_work_ - before;
    account_work_ += spent;
    account.work += applied ? spent : spent + declined_work + account.work / 2;
    if (incumbent.value() >= to_beat) continue;
    ++account.wins;
    last_win_ = total_work();
  }
  return turn > 0;
}

bool Heuristics::round(const Seed& seed) {
  if (!completer_.has_tried(seed.point)) {
    completer_.complete(root_, seed.point);
  } else if (fractional_integers(problem_, seed.point).empty()) {
    // The node's own box may hold another local optimum.
    completer_.complete(random_.below(2) == 0 ? root_ : seed.box, seed.point);
  } else {
    return false;
  }
  return true;
}

bool Heuristics::dive(const Seed& seed) {
  if (fractional_integers(problem_, seed.point).empty()) return false;
  const auto point = dive_on_relaxation(bounder_, seed.box, seed.start, seed.point, random_,
                                        bounder_.work() + dive_budget_factor * seed.budget);
  if (point && !completer_.has_tried(*point)) completer_.complete(root_, *point);
  return true;
}

bool Heuristics::dive_nonlinearly(const Seed& seed) {
  Box box = random_.below(2) == 0 ? root_ : seed.box;
  if (annealer_ || integers_to_round(problem_, box, seed.point).empty()) return false;
  const Point start =
      completer_.relax(box, random_.below(2) == 0 ? scattered(seed.point) : seed.point);
  const NonlinearDive dive = dive_on_model(bounder_, box, start, dive_budget_factor * seed.budget);
  other_work_ += dive.work;
  completer_.complete(root_, dive.point);
  return true;
}

bool Heuristics::pump(const Seed& seed) {
  if (fractional_integers(problem_, seed.point).empty()) return false;
  const auto point = pump_feasibility(bounder_, seed.box, seed.start, seed.point, random_,
                                      bounder_.work() + dive_budget_factor * seed.budget);
  if (point) completer_.complete(root_, *point);
  return true;
}

Point Heuristics::scattered(Point point) {
  const double multiple =
      min_scatter_reach * std::pow(max_scatter_reach / min_scatter_reach, random_.uniform());
  const double share = random_.below(2) == 0 ? 1 : random_.uniform();
  for (Index variable = 0; variable < problem_.originals; ++variable) {
    if (problem_.integer[variable] || random_.uniform() >= share) continue;
    const double centre = root_[variable].clamp(point[variable]);
    const double reach = multiple * (1 + std::abs(centre));
    const Interval near = intersect(root_[variable], {centre - reach, centre + reach});
    point[variable] = near.lower + random_.uniform() * near.width();
  }
  return point;
}

bool Heuristics::restart(const Seed& seed) {
  if (annealer_ || bounder_.relaxation.nonconvex(root_).empty()) return false;
  const bool whole = fractional_integers(problem_, seed.point).empty();
  const bool from_incumbent = bounder_.incumbent.exists() && (!whole || random_.below(2) == 0);
  if (!whole && !from_incumbent) return false;
  completer_.complete(root_, scattered(from_incumbent ? bounder_.incumbent.point() : seed.point));
  return true;
}

bool Heuristics::anneal(const Seed& seed) {
  if (!annealer_) return false;
  const double before = annealer_->work();
  const bool from_incumbent = bounder_.incumbent.exists() && random_.below(2) == 0;
  const auto point = annealer_->search(
      from_incumbent ? bounder_.incumbent.point() : seed.point,
      std::max(seed.budget, annealing_work_per_variable * problem_.size()), random_, bounder_.stop);
  other_work_ += annealer_->work() - before;
  if (point) completer_.complete(root_, *point, Completer::Solver::sequential_lp);
  return true;
}

bool Heuristics::search_within(const Box& box, const Seed& seed) {
  const double limit = total_work() + seed.budget;
  const bool had_solution = bounder_.incumbent.exists();
  bounder_.relaxation.load(box, seed.start);
  const double bound = bounder_.cut(box, bounder_.solve(box, -infinity), strategy_.rounds);
  if (bound == infinity) return true;
  Tree tree(
      model_, bounder_, brancher_, strategy_, box, heuristic_tree_memory,
      [this](const Box&, const WarmStart&) { try_assignment(Point(bounder_.relaxation.point())); });
  tree.plant(bound);
  while (!tree.finished() && total_work() < limit && bounder_.incumbent.exists() == had_solution &&
         !bounder_.stop)
    tree.grow();
  return tree.finished();
}

bool Heuristics::backtrack(const Seed& seed) {
  if (fractional_integers(problem_, seed.point).empty()) return false;
  search_within(seed.box, seed);
  return true;
}

template <Neighbourhood neighbourhood>
bool Heuristics::search_near(const Seed& seed) {
  double& share = free_shares_[static_cast<std::size_t>(neighbourhood)];
  Box box = root_;
  if (!narrow_to(neighbourhood, share, bounder_, box, seed.point, random_)) return false;
  // The node's cuts do not hold outside it, so this starts from the root's.
  const bool finished = search_within(box, {box, root_start_, {}, seed.budget});
  share =
      finished ? std::min(max_free_share, share * free_share_growth) : share / free_share_growth;
  return true;
}

}  // namespace tourney::workers::minlp
