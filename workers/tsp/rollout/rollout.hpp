#pragma once

#include <atomic>
#include <functional>

#include "workers/family/problem.hpp"
#include "workers/tsp/cities.hpp"

namespace tourney::tsp {

struct RolloutOptions {
  int lookahead = 2;
  City start = 0;
  int threads = 1;
  /// Instances whose tables would not fit take a slower path to the same tour.
  Bytes memory{std::int64_t{4} << 30};
};

/// At each step, tries every sequence of `lookahead` unvisited cities, completes each greedily, and
/// takes the first city of the best. The tour does not depend on the number of threads. Once `stop`
/// is raised it returns the best complete tour seen. `improved` hears of each shorter one.
Tour rollout(const Cities& cities, const RolloutOptions& options, const std::atomic<bool>& stop,
             const std::function<void(Length)>& improved = {});

BuiltinSolver rollout_solver();

}  // namespace tourney::tsp
