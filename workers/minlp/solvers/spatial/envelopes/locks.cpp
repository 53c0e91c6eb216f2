#include "workers/minlp/solvers/spatial/envelopes/locks.hpp"

namespace tourney::workers::minlp {

Pressure Pressure::of(const Reformulation& problem, const Box& box) {
  Pressure pressure(problem.size());
  pressure.add(problem.objective, Side::below);
  for (const Restriction& restriction : problem.restrictions) {
    if (restriction.pressed.upper < infinity) pressure.add(restriction.variable, Side::below);
    if (restriction.pressed.lower > -infinity) pressure.add(restriction.variable, Side::above);
  }
  pressure.spread(problem, box);
  return pressure;
}

void Pressure::spread(const Reformulation& problem, const Box& box) {
  for (Index auxiliary = problem.size(); auxiliary-- > problem.originals;) {
    if (!any(auxiliary)) continue;
    const Definition& definition = problem.definitions[auxiliary];
    for (std::size_t place = 0; place < definition.terms.size(); ++place) {
      const int direction = definition.direction(place, box);
      for (const Side side : both_sides) {
        if (!has(auxiliary, side)) continue;
        if (direction >= 0) add(definition.terms[place].variable, side);
        if (direction <= 0) add(definition.terms[place].variable, opposite(side));
      }
    }
  }
}

}  // namespace tourney::workers::minlp
