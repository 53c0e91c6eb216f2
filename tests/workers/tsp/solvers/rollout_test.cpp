#include <array>
#include <tuple>

#include "workers/tsp/solvers/rollout/rollout.hpp"

#include "base/text/input_file.hpp"
#include "tests/support/namespace.hpp"
#include "tests/support/shared_data.hpp"
#include "tests/workers/tsp/random_cities.hpp"
#include "tests/workers/tsp/solvers/plain_rollout.hpp"
#include "workers/tsp/formats/tsplib.hpp"
#include "workers/tsp/model/tours.hpp"
#include "workers/tsp/solvers/greedy.hpp"

namespace tourney::workers::tsp {
namespace {

using namespace tourney::testing;

const std::atomic<bool> never = false;

TEST(Rollout, GivesEveryExpectedLengthAtAnyThreadCount) {
  NEEDS_SHARED_DATA();
  int checked = 0;
  for (const CsvRow& row : read_plain_csv(shared_data("tsplib/expected.csv"))) {
    const std::string& name = row.at("instance");
    auto file = shared_data("tsplib/tsp/" + name + ".tsp");
    if (!std::filesystem::exists(file)) file = shared_data("tsplib/atsp/" + name + ".atsp");
    const Cities cities = parse_tsplib(file, read_text(file));
    EXPECT_EQ(cities.size(), std::stoi(row.at("cities")));
    const auto expect = [&](const std::string& column, const auto& solve) {
      if (row.at(column).empty()) return;
      EXPECT_EQ(cities.length(solve()).value, std::stoll(row.at(column))) << name << ' ' << column;
      ++checked;
    };
    expect("greedy", [&] { return complete_greedily({0}, CityIndex(cities)); });
    for (const int threads : {1, 2, 5}) {
      expect("rollout_1",
             [&] { return rollout(cities, {.lookahead = 1, .threads = threads}, never); });
      expect("rollout_2",
             [&] { return rollout(cities, {.lookahead = 2, .threads = threads}, never); });
    }
  }
  EXPECT_GT(checked, 400);
}

TEST(Rollout, MatchesThePlainVersionOnInstancesFullOfTies) {
  for (std::uint64_t seed = 0; seed < 480; ++seed) {
    const int lookahead = 1 + static_cast<int>(seed / 12 % 4);
    const int size = 1 + static_cast<int>(seed * 7 % std::array{61, 25, 13, 9}[lookahead - 1]);
    const Cities cities = tied_cities(size, seed);
    const City start = static_cast<City>(seed % size);
    EXPECT_EQ(complete_greedily({start}, CityIndex(cities)), PlainRollout(cities, start).run(0))
        << seed;
    const Tour plain = PlainRollout(cities, start).run(lookahead);
    EXPECT_EQ(rollout(cities, {lookahead, start, 1}, never), plain) << seed;
    EXPECT_EQ(rollout(cities, {lookahead, start, 2}, never), plain) << seed;
    EXPECT_EQ(rollout(cities, {lookahead, start, 2, Bytes{0}}, never), plain)
        << "without tables, " << seed;
  }
}

TEST(Rollout, MatchesThePlainVersionWithAHorizonOrFewCandidates) {
  for (int seed = 0; seed < 240; ++seed) {
    const Cities cities = tied_cities(2 + seed % 19, seed);
    const RolloutOptions options{.lookahead = 1 + seed / 12 % 3,
                                 .threads = 1 + seed % 2,
                                 .memory = Bytes{seed % 7 == 0 ? 0 : 1 << 30},
                                 .horizon = seed % 5 == 4 ? 99 : seed % 5,
                                 .candidates = seed / 60 == 3 ? 99 : 1 + seed / 60};
    EXPECT_EQ(rollout(cities, options, never),
              PlainRollout(cities, 0, options.horizon, options.candidates).run(options.lookahead))
        << seed;
  }
}

TEST(Rollout, GivesTheKnownLengthsOfDeepAndLargeRuns) {
  NEEDS_SHARED_DATA();
  for (const auto& [name, lookahead, length] :
       std::vector<std::tuple<std::string, int, int>>{{"ulysses16", 3, 6870},
                                                      {"bayg29", 3, 1742},
                                                      {"bays29", 3, 2089},
                                                      {"pr1002", 1, 298425}}) {
    const Cities cities = parse_tsplib(name, read_text(shared_data("tsplib/tsp/" + name + ".tsp")));
    EXPECT_EQ(cities.length(rollout(cities, {.lookahead = lookahead}, never)).value, length)
        << name;
  }
}

TEST(Rollout, ReturnsTheBestTourSeenWhenStopped) {
  const Cities cities = tied_cities(150, 6);
  for (const int lookahead : {1, 2}) {
    for (const std::size_t improvements : {1, 2}) {
      std::atomic<bool> stop = false;
      std::vector<Length> reported;
      const Tour tour = rollout(cities, {.lookahead = lookahead}, stop, [&](Length length) {
        reported.push_back(length);
        stop = reported.size() == improvements;
      });
      std::vector<double> numbers = to_numbers(tour);
      EXPECT_EQ(verify_tour(cities, numbers).objective, reported.back().value);
      EXPECT_EQ(reported.size(), improvements);
    }
  }
}

}  // namespace
}  // namespace tourney::workers::tsp
