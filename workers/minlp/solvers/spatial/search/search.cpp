#include "workers/minlp/solvers/spatial/search/search.hpp"

#include <algorithm>
#include <cmath>

#include "workers/minlp/solvers/spatial/search/unboundedness.hpp"
#include "workers/minlp/solvers/spatial/tightening/obbt.hpp"

// Spatial branch and bound, in the manner of Couenne (Belotti, Lee, Liberti, Margot and Wächter,
// 2009). Each node tightens its box, solves a linear relaxation with rounds of cuts, looks for
// solutions, and splits the box. The root gets more: rounding cuts, and passes of OBBT while its
// box shrinks.
//
// All budgets count estimated microseconds of work, not the clock, so a search can be repeated
// exactly.

namespace tourney::workers::minlp {
namespace {

/// A narrower range is as good as fixed, and its shrinking does not count.
constexpr double min_shrinkable_width = 1e-6;
/// Another pass of OBBT needs the ranges to have lost this share of their widths, on average.
constexpr double min_mean_shrinkage = 0.03;
/// The root's cuts serve every node, so it gets multiples of the option `rounds`: for its first
/// envelopes, for rounding cuts, and after each tightening.
constexpr int root_rounds_factor = 10;
constexpr int mir_rounds_factor = 4;
constexpr int tightened_rounds_factor = 4;
/// A node that violates only convex terms gets this multiple, since cuts alone can solve it.
constexpr int convex_rounds_factor = 10;
/// Rounding cuts may take the total work to a multiple of what it was, plus an allowance that lets
/// small models finish.
constexpr double mir_work_factor = 4;
constexpr double mir_work_allowance = 2e4;
/// OBBT is budgeted in the same way, and limited in its passes too.
constexpr double obbt_work_factor = 10;
constexpr double obbt_work_allowance = 1e5;
constexpr int max_obbt_passes = 20;
/// Rounding cuts end after this many rounds in a row that each gain less than a share of the gap,
/// or of the LP's value if that is smaller. The floor serves for values near zero.
constexpr int max_mir_stalls = 2;
constexpr double min_mir_gain_share = 1e-3;
constexpr double mir_value_floor = 1e-3;
/// The tableau row of a nearly whole variable gives no usable cut.
constexpr double min_gomory_fraction = 0.02;
/// Each tableau row takes a solve with the basis, and is often dense.
constexpr std::size_t max_gomory_rows = 100;

/// Open nodes may fill half the memory limit. The rest is left for the model, the LP and Ipopt.
constexpr int open_node_memory_divisor = 2;

/// Tells whether the box has shrunk enough for another pass of OBBT.
bool has_shrunk(const Box& before, const Box& after) {
  double shrinkage = 0;
  for (std::size_t variable = 0; variable < before.size(); ++variable) {
    const double was = before[variable].width();
    const double is = after[variable].width();
    if (is < was && was > min_shrinkable_width) shrinkage += 1 - is / was;
  }
  return shrinkage > min_mean_shrinkage * static_cast<double>(before.size());
}

}  // namespace

Search::Search(const Model& model, const Reformulation& problem, Box root,
               const std::vector<Inequality>& cuts, const Strategy& strategy, SolveContext& context,
               BoundReporter& reporter)
    : model_(model),
      problem_(problem),
      root_(std::move(root)),
      strategy_(strategy),
      context_(context),
      reporter_(reporter),
      propagator_(problem, strategy.tightening != Strategy::Tightening::none, context.stop()),
      incumbent_(model, problem, context),
      bounder_(problem, root_, propagator_, incumbent_, context.stop()),
      relaxation_(bounder_.relaxation),
      heuristics_(model, bounder_, context.seed()),
      brancher_(bounder_, strategy.branching),
      open_(strategy.nodes, Bytes{context.limits().memory.count / open_node_memory_divisor}) {
  relaxation_.pool(cuts, root_);
}

Point Search::run(double max_work) {
  try {
    if (explore(max_work)) {
      context_.report_unbounded();
      return incumbent_.solution();
    }
    if (open_.empty() && incumbent_.closed_bound() == infinity) {
      context_.report_infeasible();
      return {};
    }
    report(open_.lowest_bound());
  } catch (const Interrupted&) {
    // The bound from before the unfinished node stands.
  }
  if (incumbent_.optimum_out_of_range()) {
    throw Unsupported(
        "its optimum is 1e20 or more in size, which counts as infinite; scale the objective down");
  }
  reporter_.flush();
  return incumbent_.solution();
}

bool Search::explore(double max_work) {
  Box box = root_;
  const double bound = bound_root(box);
  // Given an improving ray, any solution proves the problem unbounded.
  const bool ray = bound == -infinity && has_improving_ray(model_, problem_, context_.stop());
  const auto unbounded = [&] { return ray && incumbent_.exists(); };

  if (bound < infinity) branch(box, bound, 0);
  while (!open_.empty() && !context_.stop() && !unbounded() && bounder_.work() < max_work) {
    report(open_.lowest_bound());
    if (incumbent_.optimum_out_of_range()) break;
    const OpenNode node = open_.take();
    if (incumbent_.excludes(node.bound)) continue;
    const double found = bound_node(box, node);
    if (found < infinity) branch(box, found, node.depth);
  }
  return unbounded();
}

void Search::report(double open_bound) {
  const double bound = std::min(open_bound, incumbent_.closed_bound());
  if (bound == infinity) return;
  incumbent_.note_proven(bound);
  reporter_.note(bound);
}

double Search::cut_root(const Box& box, double bound) {
  bound = bounder_.solve(box, bound);
  report(bound);
  bound = bounder_.cut(box, bound, strategy_.rounds * root_rounds_factor);
  const double work_limit = mir_work_factor * bounder_.work() + mir_work_allowance;
  for (int round = 0, stalls = 0;
       round < mir_rounds_factor * strategy_.rounds && stalls < max_mir_stalls; ++round) {
    if (!std::isfinite(bound) || !relaxation_.has_point() || context_.stop() ||
        bounder_.work() > work_limit ||
        fractional_integers(problem_, relaxation_.point()).empty()) {
      break;
    }
    report(bound);
    const double before = relaxation_.point()[problem_.objective];

    const LinearProgram& program = relaxation_.program();
    std::vector<Index> fractional =
        fractional_integers(problem_, relaxation_.point(), min_gomory_fraction);
    fractional.resize(std::min<std::size_t>(fractional.size(), max_gomory_rows));
    relaxation_.pool(mir_and_gomory_cuts(program.rows(), box, problem_.integer, relaxation_.point(),
                                         program.tableau(fractional), context_.stop()),
                     box);

    if (relaxation_.separate(box) == 0) break;
    bound = bounder_.cut(box, bounder_.solve(box, bound), strategy_.rounds);
    if (bound == infinity) break;
    const double gain = relaxation_.point()[problem_.objective] - before;
    stalls = gain > min_mir_gain_share *
                         std::min(incumbent_.value() - before, mir_value_floor + std::abs(before))
                 ? 0
                 : stalls + 1;
    relaxation_.load(box, relaxation_.warm_start());
    bound = bounder_.solve(box, bound);
  }
  return bound;
}

double Search::bound_root(Box& box) {
  report(box[problem_.objective].lower);
  relaxation_.load(box);
  double bound = cut_root(box, -infinity);
  if (bound == infinity) return bound;
  report(bound);
  WarmStart start = relaxation_.warm_start();
  if (relaxation_.has_point()) heuristics_.try_node(root_, box, start);
  if (!incumbent_.exists() || bound == -infinity) heuristics_.try_guess(root_);

  const double work_limit = bounder_.work() * obbt_work_factor + obbt_work_allowance;
  for (int pass = 0;; ++pass) {
    if (incumbent_.excludes(bound) || !bounder_.propagate(box, {})) return infinity;
    relaxation_.load(box, start);
    bound =
        bounder_.cut(box, bounder_.solve(box, bound), strategy_.rounds * tightened_rounds_factor);
    if (bound == infinity) return bound;
    report(bound);
    const bool shrunk = pass == 0 || has_shrunk(root_, box);
    root_ = box;
    if (strategy_.tightening != Strategy::Tightening::optimise || !shrunk ||
        pass >= max_obbt_passes || bounder_.work() > work_limit || context_.stop()) {
      return bound;
    }
    start = relaxation_.warm_start();
    if (!tighten_by_optimising(bounder_, box, work_limit)) return infinity;
  }
}

double Search::bound_node(Box& box, const OpenNode& node) {
  const Parent& parent = *node.parent;
  const Branching& branching = parent.branching;
  box = root_;
  narrow(box, parent.box);
  double bound = infinity;
  if (bounder_.propagate(box, narrow(box, branching.children[node.child]))) {
    relaxation_.load(box, parent.start);
    bound = bounder_.cut(box, bounder_.solve(box, node.bound), strategy_.rounds);
  }
  // A child that strong branching has solved is already in the pseudocosts.
  if (branching.bounds[node.child] == -infinity) {
    brancher_.update_pseudocost(branching.variable(), node.child, branching.amounts[node.child],
                                std::min(bound, incumbent_.value()) - parent.bound);
  }
  return bound;
}

std::vector<Branching> Search::candidates(const Box& box, double& bound) {
  for (int round = 0; relaxation_.has_point(); ++round) {
    const Point& point = relaxation_.point();
    std::vector<Branching> found = integer_branchings(problem_, point, default_fractionality);
    if (!found.empty()) {
      merge_integer_branchings(spatial_branchings(problem_, relaxation_, box, root_, strategy_).all,
                               problem_, found);
      return found;
    }
    if (auto disjunction = disjunction_at(model_, point, box)) return {std::move(*disjunction)};
    SpatialBranchings spatial = spatial_branchings(problem_, relaxation_, box, root_, strategy_);
    if (spatial.all.empty()) return integer_branchings(problem_, point, 0);
    // Cuts mend a convex violation sooner than branching does.
    if (!spatial.convex || round >= convex_rounds_factor * strategy_.rounds || context_.stop() ||
        relaxation_.separate(box) == 0) {
      return std::move(spatial.all);
    }
    bound = bounder_.solve(box, bound);
    if (bound == infinity) break;
  }
  return {};
}

void Search::branch(Box& box, double bound, int depth) {
  std::vector<Branching> found = candidates(box, bound);
  if (bound == infinity) return;
  Parent parent{.start = relaxation_.warm_start(), .bound = bound};
  if (relaxation_.has_point()) {
    if (strategy_.tightening != Strategy::Tightening::none) {
      std::vector<Index> changed = bounder_.use_reduced_costs(box);
      if (!changed.empty() && !bounder_.propagate(box, std::move(changed))) return;
    }
    heuristics_.try_node(root_, box, parent.start);
    if (incumbent_.excludes(bound)) return;
  }
  if (!found.empty()) {
    parent.branching = brancher_.choose(std::move(found), box, bound, parent.start);
  } else if (auto fallback = fallback_branching(problem_, box, root_)) {
    parent.branching = std::move(*fallback);
  } else {
    return incumbent_.leave_out(bound);
  }
  for (Index variable = 0; variable < box.size(); ++variable) {
    if (box[variable] != root_[variable]) parent.box.push_back({variable, box[variable]});
  }
  const auto shared = std::make_shared<const Parent>(std::move(parent));
  const Branching& branching = shared->branching;
  std::vector<OpenNode> children;
  for (const std::size_t child : {1 - branching.first, branching.first}) {
    const double known = std::max(bound, branching.bounds[child]);
    if (known < infinity) children.push_back({shared, child, known, depth + 1});
  }
  open_.add(std::move(children), incumbent_.value());
}

}  // namespace tourney::workers::minlp
