#include "workers/minlp/repair/doubt.hpp"

#include <cmath>

#include "workers/minlp/repair/saddle_system.hpp"
#include "workers/minlp/repair/step.hpp"

namespace tourney::minlp::repair {

double objective_doubt(Sense sense, const std::vector<Range>& ranges, const Iterate& polished,
                       Effort& effort) {
  const std::vector<double>& point = polished.point;
  Linearisation near = polished.near;
  for (Tangent& row : near.rows) {
    std::erase_if(row.slopes, [&](const Term& slope) {
      const Range range = ranges[slope.variable];
      return point[slope.variable] == range.lower || point[slope.variable] == range.upper;
    });
  }
  const Metric metric(near, point, 0);
  std::vector<std::size_t> active;
  std::vector<std::vector<Term>> rows;
  for (std::size_t index = 0; index < near.rows.size(); ++index) {
    const Tangent& row = near.rows[index];
    if (metric.length(index) == 0) continue;
    if (std::min(-row.room.lower, row.room.upper) > row.noise()) continue;
    active.push_back(index);
    rows.push_back(metric.scaled(row.slopes, metric.length(index)));
  }
  if (active.empty()) return 0;

  // The multipliers by least squares say what a unit of each active row is worth.
  SaddleSystem system(point.size(), rows, effort);
  std::vector<Wide> diagonal(point.size(), 1);
  diagonal.resize(point.size() + rows.size(), least_damping);
  if (!system.factorise(diagonal)) return infinity;
  std::vector<Wide> gradient(diagonal.size());
  for (const Term& slope : metric.scaled(near.objective.slopes, sign_of(sense))) {
    gradient[slope.variable] = slope.coefficient;
  }
  const std::vector<Wide> multipliers = system.solve(gradient);
  double doubt = 0;
  for (std::size_t place = 0; place < active.size(); ++place) {
    const Tangent& row = near.rows[active[place]];
    const double worth =
        static_cast<double>(multipliers[point.size() + place]) / metric.length(active[place]);
    const double shortfall = (worth > 0 ? row.room.lower : -row.room.upper) + row.noise();
    if (shortfall > 0) doubt += std::abs(worth) * shortfall;
  }
  return doubt;
}

}  // namespace tourney::minlp::repair
