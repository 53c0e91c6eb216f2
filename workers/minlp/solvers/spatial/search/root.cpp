#include <algorithm>

#include "workers/minlp/solvers/spatial/search/search.hpp"
#include "workers/minlp/solvers/spatial/tightening/obbt.hpp"

// The search's work on the root, which serves every node. It looks for a first solution, and then
// takes turns at cutting and at tightening the box by LPs, for as long as the box shrinks.

namespace tourney::workers::minlp {
namespace {

/// A narrower range is as good as fixed, and its shrinking does not count.
constexpr double min_shrinkable_width = 1e-6;
/// Another pass of OBBT needs the ranges to have lost this share of their widths, on average.
constexpr double min_mean_shrinkage = 0.03;
/// The root's cuts serve every node, so it gets multiples of the option `rounds`: for its first
/// envelopes, for all families of cuts, and after each tightening.
constexpr int root_rounds_factor = 10;
constexpr int family_rounds_factor = 40;
constexpr int tightened_rounds_factor = 4;
/// OBBT may take the total work to a multiple of what it was, plus an allowance that lets small
/// models finish. It is limited in its passes too.
constexpr double obbt_work_factor = 10;
constexpr double obbt_work_allowance = 1e5;
constexpr int max_obbt_passes = 20;
/// An LP with more rows is slow if it takes more pivots, or more microseconds with its first cuts.
constexpr std::size_t max_rows_before_guess = 5000;
constexpr int max_pivots_before_guess = 5000;
constexpr double max_work_before_guess = 7e5;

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

double Search::bound_root(Box& box) {
  report(box[problem_.objective].lower);
  relaxation_.load(box);
  // A large LP may take all the time there is, and a large NLP seldom does. So the initial guess
  // goes first if the LP turns out to be slow.
  const bool large_nlp = relaxation_.program().rows().size() > max_rows_before_guess &&
                         std::ranges::none_of(model_.variables, &Variable::integer);
  double bound = -infinity;
  bool guess_first = false;
  if (large_nlp) {
    bound = bounder_.solve(box, bound, max_pivots_before_guess);
    bound = bounder_.cut(box, bound, strategy_.rounds, Bounder::Cuts::envelopes);
    if (bound == infinity) return bound;
    report(bound);
    guess_first = !relaxation_.has_point() || bounder_.work() > max_work_before_guess;
    if (guess_first) heuristics_.try_guess();
  }
  bound = bounder_.solve(box, bound);
  report(bound);
  bound = bounder_.cut(box, bound, strategy_.rounds * root_rounds_factor, Bounder::Cuts::envelopes);
  if (bound == infinity) return bound;

  WarmStart start = relaxation_.warm_start();
  const double work_limit = bounder_.work() * obbt_work_factor + obbt_work_allowance;
  const auto visit = [&](double reached, const WarmStart& solved) {
    report(reached);
    heuristics_.note_root(solved);
    return relaxation_.has_point() && heuristics_.try_node(box, solved);
  };
  visit(bound, start);
  if (!guess_first && (!incumbent_.exists() || bound == -infinity)) heuristics_.try_guess();

  bool families_pay = true;
  for (int pass = 0;; ++pass) {
    if (incumbent_.excludes(bound) || !bounder_.propagate(box, {})) return infinity;
    relaxation_.load(box, start);
    const double uncut = bounder_.solve(box, bound);
    const int rounds =
        strategy_.rounds * (pass == 0 ? family_rounds_factor : tightened_rounds_factor);
    bound = families_pay ? bounder_.cut_root(box, uncut, rounds, visit)
                         : bounder_.cut(box, uncut, rounds, Bounder::Cuts::envelopes);
    if (bound == infinity) return bound;
    families_pay = bound > uncut;
    report(bound);
    const bool shrunk = pass == 0 || has_shrunk(root_, box);
    root_ = box;
    if (strategy_.tightening != Strategy::Tightening::optimise || !shrunk ||
        pass >= max_obbt_passes || bounder_.work() > work_limit || context_.stop() ||
        relaxation_.nonconvex(box).empty()) {
      return bound;
    }
    start = relaxation_.warm_start();
    if (!tighten_by_optimising(bounder_, box, work_limit)) return infinity;
  }
}

void Search::tighten_root() {
  if (strategy_.tightening == Strategy::Tightening::none) return;
  Box box = certified_box_;
  std::vector<Index> changed = bounder_.use_reduced_costs(root_certificate_, box);
  for (Index variable = 0; variable < box.size(); ++variable)
    box[variable] = intersect(box[variable], root_[variable]);
  // If nothing is left, the nodes find that out for themselves.
  if (std::ranges::none_of(box, &Interval::empty) && bounder_.propagate(box, std::move(changed)))
    root_ = std::move(box);
}

}  // namespace tourney::workers::minlp
