#include "workers/minlp/solvers/spatial/spec.hpp"

#include "workers/minlp/problem_type.hpp"
#include "workers/minlp/solvers/spatial/explanation.hpp"
#include "workers/minlp/solvers/spatial/strategy.hpp"

namespace tourney::workers::minlp {

BuiltinSolver spatial_description() {
  return {{.name = "spatial",
           .version = 3,
           .summary = "spatial branch and bound",
           .proves = true,
           .declines = {},
           .options = {{.name = "branching",
                        .help = "how a variable is chosen; the first two are one rule",
                        .default_value = "reliability",
                        .choices = branching_names().all()},
                       {.name = "point",
                        .help = "where a continuous variable is split",
                        .default_value = "lp",
                        .choices = split_point_names().all()},
                       {.name = "nodes",
                        .help = "which open node is next",
                        .default_value = "hybrid",
                        .choices = node_order_names().all()},
                       {.name = "tightening",
                        .help = "whether bounds are tightened by intervals, or also by LPs",
                        .default_value = "optimise",
                        .choices = tightening_names().all()},
                       {.name = "rounds",
                        .help = "the most rounds of cuts in a node",
                        .default_value = "3",
                        .max = 1000}},
           .program = "tourney-coin"},
          {},
          [](const Problem& problem) { return explain(model_of(problem)); }};
}

}  // namespace tourney::workers::minlp
