#include "workers/minlp/solvers/spatial/spec.hpp"

#include "workers/minlp/problem_type.hpp"
#include "workers/minlp/solvers/spatial/explanation.hpp"

namespace tourney::workers::minlp {

BuiltinSolver spatial_description() {
  return {{.name = "spatial",
           .version = 2,
           .summary = "spatial branch and bound, on Clp and Ipopt",
           .proves = true,
           .declines = {},
           .options = {{.name = "branching",
                        .help = "how a variable is chosen; the first two are one rule",
                        .fallback = "reliability",
                        .choices = {"violation", "most-fractional", "pseudocost", "reliability"}},
                       {.name = "point",
                        .help = "where a continuous variable is split",
                        .fallback = "lp",
                        .choices = {"min-area", "midpoint", "lp"}},
                       {.name = "nodes",
                        .help = "which open node is next",
                        .fallback = "hybrid",
                        .choices = {"best-bound", "depth-first", "hybrid"}},
                       {.name = "tightening",
                        .help = "of bounds: by intervals, and with LPs at the root too",
                        .fallback = "optimise",
                        .choices = {"none", "propagate", "optimise"}},
                       {.name = "rounds",
                        .help = "of cuts in a node, at most",
                        .fallback = "3",
                        .most = 1000}},
           .program = "tourney-coin"},
          {},
          [](const Problem& problem) { return explain(model_of(problem)); }};
}

}  // namespace tourney::workers::minlp
