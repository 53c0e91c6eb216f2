#include "workers/minlp/solvers/spatial/search/search.hpp"

#include <algorithm>
#include <cmath>

#include "workers/minlp/solvers/spatial/search/unboundedness.hpp"
#include "workers/minlp/solvers/spatial/tightening/obbt.hpp"

namespace tourney::workers::minlp {
namespace {

/// Whether some variable lost a good part of its range.
bool has_shrunk(const Box& before, const Box& after) {
  double shrinkage = 0;
  for (std::size_t variable = 0; variable < before.size(); ++variable) {
    const double was = before[variable].width();
    const double is = after[variable].width();
    if (is < was && was > 1e-6) shrinkage += 1 - is / was;
  }
  return shrinkage > 0.03 * static_cast<double>(before.size());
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
      open_(strategy.nodes, Bytes{context.limits().memory.count / 2}) {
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
  // With it, any solution proves the problem unbounded.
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
  bound = bounder_.cut(box, bound, strategy_.rounds * 10);
  const double work_limit = 4 * bounder_.work() + 2e4;
  for (int round = 0, stalls = 0; round < 4 * strategy_.rounds && stalls < 2; ++round) {
    if (!std::isfinite(bound) || !relaxation_.has_point() || context_.stop() ||
        bounder_.work() > work_limit ||
        fractional_integers(problem_, relaxation_.point()).empty()) {
      break;
    }
    report(bound);
    const double before = relaxation_.point()[problem_.objective];

    const LinearProgram& program = relaxation_.program();
    std::vector<Index> fractional = fractional_integers(problem_, relaxation_.point(), 0.02);
    fractional.resize(std::min<std::size_t>(fractional.size(), 100));
    relaxation_.pool(mir_and_gomory_cuts(program.rows(), box, problem_.integer, relaxation_.point(),
                                         program.tableau(fractional), context_.stop()),
                     box);

    if (relaxation_.separate(box) == 0) break;
    bound = bounder_.cut(box, bounder_.solve(box, bound), strategy_.rounds);
    if (bound == infinity) break;
    const double gain = relaxation_.point()[problem_.objective] - before;
    stalls = gain > 1e-3 * std::min(incumbent_.value() - before, 1e-3 + std::abs(before))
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

  const double work_limit = bounder_.work() * 10 + 1e5;
  for (int pass = 0;; ++pass) {
    if (incumbent_.excludes(bound) || !bounder_.propagate(box, {})) return infinity;
    relaxation_.load(box, start);
    bound = bounder_.cut(box, bounder_.solve(box, bound), strategy_.rounds * 4);
    if (bound == infinity) return bound;
    report(bound);
    const bool shrunk = pass == 0 || has_shrunk(root_, box);
    root_ = box;
    if (strategy_.tightening != Strategy::Tightening::optimise || !shrunk || pass >= 20 ||
        bounder_.work() > work_limit || context_.stop()) {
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
  if (branching.bounds[node.child] == -infinity) {
    brancher_.learn(branching.variable(), node.child, branching.amounts[node.child],
                    std::min(bound, incumbent_.value()) - parent.bound);
  }
  return bound;
}

std::vector<Branching> Search::candidates(const Box& box, double& bound) {
  for (int round = 0; relaxation_.has_point(); ++round) {
    const Point& point = relaxation_.point();
    std::vector<Branching> found = integer_branchings(problem_, point, 1e-6);
    if (!found.empty()) {
      weigh_in(spatial_branchings(problem_, relaxation_, box, root_, strategy_).all, problem_,
               found);
      return found;
    }
    if (auto disjunction = disjunction_at(model_, point, box)) return {std::move(*disjunction)};
    SpatialBranchings spatial = spatial_branchings(problem_, relaxation_, box, root_, strategy_);
    if (spatial.all.empty()) return integer_branchings(problem_, point, 0);
    // Cuts mend a convex violation sooner than branching does.
    if (!spatial.convex || round >= 10 * strategy_.rounds || context_.stop() ||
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
  } else if (auto blind = blind_branching(problem_, box, root_)) {
    parent.branching = std::move(*blind);
  } else {
    return incumbent_.give_up(bound);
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
