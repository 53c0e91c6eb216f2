#include "workers/minlp/solvers/spatial/envelopes/locks.hpp"

namespace tourney::workers::minlp {

Locks Locks::of(const Reformulation& problem, const Box& box) {
  Locks locks(problem.size());
  locks.add(problem.objective, Side::below);
  for (const Restriction& restriction : problem.restrictions) {
    if (restriction.locked.upper < infinity) locks.add(restriction.variable, Side::below);
    if (restriction.locked.lower > -infinity) locks.add(restriction.variable, Side::above);
  }
  locks.spread(problem, box);
  return locks;
}

void Locks::spread(const Reformulation& problem, const Box& box) {
  for (Index auxiliary = problem.size(); auxiliary-- > problem.originals;) {
    if (!any(auxiliary)) continue;
    const Definition& definition = problem.definitions[auxiliary];
    for (std::size_t index = 0; index < definition.terms.size(); ++index) {
      const int direction = definition.direction(index, box);
      for (const Side side : both_sides) {
        if (!has(auxiliary, side)) continue;
        if (direction >= 0) add(definition.terms[index].variable, side);
        if (direction <= 0) add(definition.terms[index].variable, opposite(side));
      }
    }
  }
}

}  // namespace tourney::workers::minlp
