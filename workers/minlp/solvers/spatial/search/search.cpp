#include "workers/minlp/solvers/spatial/search/search.hpp"

#include <algorithm>
#include <cmath>

#include "workers/minlp/solvers/spatial/search/unboundedness.hpp"

// Spatial branch and bound, in the manner of Couenne (Belotti, Lee, Liberti, Margot and Wächter,
// 2009). The root is bounded with great care, and then the tree is grown node by node.
//
// All budgets count estimated microseconds of work, not the clock, so a search can be repeated
// exactly.

namespace tourney::workers::minlp {
namespace {

/// Open nodes may fill half the memory limit. The rest is left for the model, the LP and Ipopt.
constexpr int open_node_memory_divisor = 2;

}  // namespace

Search::Search(const Model& model, const Reformulation& problem, Box root,
               const Implications& implications, const Strategy& strategy, SolveContext& context,
               BoundReporter& reporter)
    : model_(model),
      problem_(problem),
      root_(std::move(root)),
      strategy_(strategy),
      context_(context),
      reporter_(reporter),
      propagator_(problem, strategy.tightening != Strategy::Tightening::none, context.stop()),
      incumbent_(model, problem, context),
      bounder_(problem, root_, implications, propagator_, incumbent_, context.stop()),
      relaxation_(bounder_.relaxation),
      brancher_(bounder_, strategy.branching),
      heuristics_(model, bounder_, brancher_, strategy, root_, context.seed()),
      tree_(model, bounder_, brancher_, strategy, root_,
            Bytes{context.limits().memory.count / open_node_memory_divisor},
            [this](const Box& box, const WarmStart& start) { heuristics_.try_node(box, start); }) {}

Point Search::run(double max_work) {
  try {
    if (explore(max_work)) {
      context_.report_unbounded();
      return incumbent_.solution();
    }
    if (tree_.finished() && tree_.lowest_bound() == infinity &&
        incumbent_.closed_bound() == infinity) {
      context_.report_infeasible();
      return {};
    }
    report(tree_.lowest_bound());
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

  if (bound < infinity) {
    root_certificate_ = relaxation_.program().certificate();
    certified_box_ = root_;
    heuristics_.note_root(relaxation_.warm_start());
    tree_.plant(bound);
  }
  double cutoff = infinity;
  while (!tree_.finished() && !context_.stop() && !unbounded() &&
         heuristics_.total_work() < max_work) {
    report(tree_.lowest_bound());
    if (incumbent_.optimum_out_of_range()) break;
    if (incumbent_.cutoff() < cutoff) tighten_root();
    cutoff = incumbent_.cutoff();
    tree_.grow();
  }
  return unbounded();
}

void Search::report(double open_bound) {
  const double bound = std::min(open_bound, incumbent_.closed_bound());
  if (bound == infinity) return;
  incumbent_.note_proven(bound);
  reporter_.note(bound);
}

}  // namespace tourney::workers::minlp
