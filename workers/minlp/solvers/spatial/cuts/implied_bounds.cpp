#include "workers/minlp/solvers/spatial/cuts/implied_bounds.hpp"

#include <cmath>
#include <optional>

// Implied bound cuts (Savelsbergh, 1994). For the sum in a constraint, such a cut is that
// constraint with the least big M that probing could prove.

namespace tourney::workers::minlp {
namespace {

/// A bound that jumps by more would be a big M, and one that jumps by a smaller share of itself is
/// not worth a cut.
constexpr double max_implied_step = 1e6;
constexpr double min_implied_step_share = 1e-3;
/// Checking an implication takes about this many microseconds.
constexpr double work_per_implication = 0.015;

/// Calls `visit(variable's term, binary's term, min, slack)` for each implied bound of a fractional
/// binary. The two terms add up to at least `min`, and at the point to `slack` more.
template <class Visit>
std::size_t visit_implied_bounds(const Implications& implications, const Box& box,
                                 const Point& point, const Visit& visit) {
  std::size_t count = implications.size();
  for (Index binary = 0; binary < implications.size(); ++binary) {
    if (implications[binary].empty() || !is_fractional_binary(point[binary])) continue;
    count += implications[binary].size();
    for (const auto& [variable, ranges] : implications[binary]) {
      for (const double sign : {1.0, -1.0}) {
        const double off = (sign * intersect(ranges[0], box[variable])).lower;
        const double on = (sign * intersect(ranges[1], box[variable])).lower;
        const double step = std::abs(on - off);
        if (variable == binary || !(step < max_implied_step) ||
            step < min_implied_step_share * std::max(1.0, std::abs(off)))
          continue;
        const double slope = add_up(off, -on);
        visit(Term{variable, sign}, Term{binary, slope}, off,
              sign * point[variable] + slope * point[binary] - off);
      }
    }
  }
  return count;
}

}  // namespace

double ImpliedBoundSeparator::separate(Relaxation& relaxation, const Box& box,
                                       std::vector<Inequality>& cuts) {
  const auto visit = [&](Term bounded, Term binary, double min, double slack) {
    if (slack > -min_cut_fractionality) return;
    if (relaxation.program().has_column(bounded.variable))
      return cuts.push_back({{bounded, binary}, min});
    Affine room{{binary}, -min};
    room.add(in_columns(bounded, problem_, relaxation));
    add_rounded_cut(std::move(room), box, cuts);
  };
  return work_per_implication *
         static_cast<double>(visit_implied_bounds(implications_, box, relaxation.point(), visit));
}

std::vector<Inequality> nearest_variable_bounds(const Reformulation& problem,
                                                const Implications& implications, const Box& box,
                                                const Point& point) {
  std::vector<Inequality> nearest(problem.size());
  visit_implied_bounds(
      implications, box, point, [&](Term bounded, Term binary, double min, double slack) {
        const Index variable = bounded.variable;
        if (problem.integer[variable] || problem.definitions[variable].operation == Operation::sum)
          return;
        const double known = nearest[variable].terms.empty()
                                 ? -box[variable].excess(point[variable])
                                 : -nearest[variable].violation(point);
        if (slack >= -min_cut_fractionality && slack < known)
          nearest[variable] = {{bounded, binary}, min};
      });
  std::erase_if(nearest, [](const Inequality& bound) { return bound.terms.empty(); });
  return nearest;
}

}  // namespace tourney::workers::minlp
