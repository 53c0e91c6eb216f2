// rollout-benchmark FILE.tsp LOOKAHEAD [FILE.tsp LOOKAHEAD]...
//
// Times rollout against the plain version, from the instance in memory to the tour.

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "base/text/input_file.hpp"
#include "orchestrator/namespace.hpp"
#include "tests/workers/tsp/solvers/plain_rollout.hpp"
#include "workers/tsp/formats/tsplib.hpp"
#include "workers/tsp/solvers/rollout/rollout.hpp"

namespace {

using namespace tourney;
using namespace tourney::orchestrator;
using namespace tourney::workers::tsp;

struct Timing {
  double milliseconds = infinity;
  Tour tour;

  /// Keeps the least time, which is the one that other load has disturbed least.
  template <class Solve>
  void measure(const Solve& solve) {
    const Stopwatch clock;
    tour = solve();
    milliseconds = std::min(milliseconds, 1e3 * clock.elapsed().count());
  }
};

bool compare(const char* file, int lookahead) {
  const Cities cities = parse_tsplib(file, read_text(file));
  const std::atomic<bool> never = false;
  Timing plain, one, two, pair;
  for (int round = 0; round < 3; ++round) {
    plain.measure([&] { return PlainRollout(cities, 0).run(lookahead); });
    for (const Stopwatch clock; clock.elapsed() < Seconds(1);) {
      one.measure([&] { return rollout(cities, {.lookahead = lookahead}, never); });
      two.measure([&] { return rollout(cities, {.lookahead = lookahead, .threads = 2}, never); });
      // Two separate rollouts at once show what this machine's second core is worth.
      pair.measure([&] {
        const std::jthread other([&] { rollout(cities, {.lookahead = lookahead}, never); });
        return rollout(cities, {.lookahead = lookahead}, never);
      });
    }
  }
  const bool same = one.tour == plain.tour && two.tour == plain.tour;
  fmt::print(
      "{:<10} lookahead {}: length {}, plain {:.1f} ms, one thread {:.2f} ms ({:.0f}x), two {:.2f} "
      "ms ({:.2f}x again, of {:.2f}x possible){}\n",
      split_file_name(file).stem, lookahead, cities.length(one.tour).value, plain.milliseconds,
      one.milliseconds, plain.milliseconds / one.milliseconds, two.milliseconds,
      one.milliseconds / two.milliseconds, 2 * one.milliseconds / pair.milliseconds,
      same ? "" : "; THE TOURS DIFFER");
  return same;
}

}  // namespace

int main(int count, char** arguments) {
  try {
    bool same = true;
    for (int index = 1; index + 1 < count; index += 2) {
      same = compare(arguments[index], std::stoi(arguments[index + 1])) && same;
    }
    return same ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
