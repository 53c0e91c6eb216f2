#include "workers/minlp/solvers/spatial/search/tree.hpp"
#include "workers/minlp/solvers/spatial/tightening/obbt.hpp"

#include <algorithm>
#include <cmath>

// Each node tightens its box, solves the relaxation with rounds of cuts, and splits the box.

namespace tourney::workers::minlp {
namespace {

/// A node that violates only convex terms gets this multiple of the option `rounds`, since cuts
/// alone can solve it.
constexpr int convex_rounds_factor = 10;
/// OBBT in the nodes may take this share of all work. Its gain counts several times, since the
/// smaller box goes on helping all the node's descendants.
constexpr double max_obbt_share = 0.4;
constexpr double obbt_worth = 4;

}  // namespace

void Tree::plant(double bound) {
  has_integer_operands_ =
      std::ranges::any_of(problem_.definitions, [&](const Definition& definition) {
        return definition.nonlinear() &&
               (problem_.integer[definition.left()] || problem_.integer[definition.right()]);
      });
  box_ = root_;
  branch(box_, bound, 0);
}

void Tree::grow() {
  const OpenNode node = open_.take();
  if (incumbent_.excludes(node.bound)) return;
  double bound = bound_node(box_, node);
  if (bound < infinity) bound = tighten_node(box_, bound);
  if (bound < infinity) branch(box_, bound, node.depth);
}

double Tree::bound_node(Box& box, const OpenNode& node) {
  const Parent& parent = *node.parent;
  const Branching& branching = parent.branching;
  box = root_;
  narrow(box, parent.box);
  // The root may have shrunk since the parent was solved.
  const bool empty = std::ranges::any_of(
      parent.box, [&](const BoundChange& change) { return box[change.variable].empty(); });
  const double work_before = bounder_.work();
  double bound = infinity;
  const bool open = !empty && bounder_.propagate(box, narrow(box, branching.children[node.child]));
  const std::size_t inferences = bounder_.propagator.trail().size();
  if (open) {
    relaxation_.load(box, parent.start);
    bound = bounder_.solve(box, node.bound);
  }
  bounder_.note_branching(parent.bound, bound, bounder_.work() - work_before);
  bound = bounder_.cut(box, bound, strategy_.rounds);
  // A child that strong branching has solved is already in the pseudocosts.
  if (branching.bounds[node.child] == -infinity) {
    brancher_.note_outcome(branching.variable(), node.child, inferences, bound == infinity);
    brancher_.update_pseudocost(branching.variable(), node.child, branching.amounts[node.child],
                                std::min(bound, incumbent_.value()) - parent.bound);
  }
  return bound;
}

double Tree::tighten_node(Box& box, double bound) {
  if (strategy_.tightening != Strategy::Tightening::optimise || !relaxation_.has_point() ||
      !incumbent_.exists() || !std::isfinite(bound) ||
      !fractional_integers(problem_, relaxation_.point()).empty() || !obbt_.due() ||
      obbt_work_ >= max_obbt_share * bounder_.work()) {
    return bound;
  }
  const double work_before = bounder_.work();
  const WarmStart start = relaxation_.warm_start();
  double tightened = infinity;
  if (tighten_by_optimising(bounder_, box, (1 + max_obbt_share) * work_before)) {
    relaxation_.load(box, start);
    tightened = bounder_.cut(box, bounder_.solve(box, bound), strategy_.rounds);
  }
  obbt_work_ += bounder_.work() - work_before;
  obbt_.record({obbt_worth * bounder_.gap_share(bound, tightened), bounder_.work() - work_before},
               bounder_.branching_yield());
  return tightened;
}

std::vector<Branching> Tree::candidates(const Box& box, double& bound) {
  for (int round = 0; relaxation_.has_point(); ++round) {
    const Point& point = relaxation_.point();
    std::vector<Branching> found = integer_branchings(problem_, point, default_fractionality);
    if (!found.empty()) {
      if (has_integer_operands_)
        merge_integer_branchings(
            spatial_branchings(problem_, relaxation_, box, root_, strategy_).all, problem_, found);
      return found;
    }
    if (auto disjunction = disjunction_at(model_, point, box)) return {std::move(*disjunction)};
    SpatialBranchings spatial = spatial_branchings(problem_, relaxation_, box, root_, strategy_);
    if (spatial.all.empty()) return integer_branchings(problem_, point, 0);
    // Cuts mend a convex violation sooner than branching does.
    if (!spatial.convex || round >= convex_rounds_factor * strategy_.rounds || bounder_.stop ||
        relaxation_.separate(box) == 0) {
      return std::move(spatial.all);
    }
    bound = bounder_.solve(box, bound);
    if (bound == infinity) break;
  }
  return {};
}

void Tree::branch(Box& box, double bound, int depth) {
  std::vector<Branching> found = candidates(box, bound);
  if (bound == infinity) return;
  Parent parent{.start = relaxation_.warm_start(), .bound = bound};
  if (relaxation_.has_point()) {
    if (strategy_.tightening != Strategy::Tightening::none) {
      std::vector<Index> changed =
          bounder_.use_reduced_costs(relaxation_.program().certificate(), box);
      if (!changed.empty() && !bounder_.propagate(box, std::move(changed))) return;
    }
    visit_(box, parent.start);
    if (incumbent_.excludes(bound)) return;
  }
  if (!found.empty()) {
    parent.branching = brancher_.choose(std::move(found), box, bound, parent.start);
  } else if (auto fallback = fallback_branching(problem_, box, root_)) {
    parent.branching = std::move(*fallback);
  } else {
    // Such a box is a point or nearly one, which the LP may have been unable to represent.
    Point point;
    for (const Interval range : box) point.push_back(range.clamp(0));
    incumbent_.offer(point);
    if (!incumbent_.excludes(bound)) unsplit_bound_ = std::min(unsplit_bound_, bound);
    return;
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
