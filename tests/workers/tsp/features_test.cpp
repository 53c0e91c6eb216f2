#include "workers/tsp/features.hpp"

#include <algorithm>
#include <cmath>

#include "tests/support/folder.hpp"
#include "tests/workers/tsp/random_cities.hpp"
#include "workers/tsp/formats/tsplib.hpp"
#include "workers/tsp/generators.hpp"
#include "workers/tsp/model/spanning_tree.hpp"

namespace tourney::workers::tsp {
namespace {

double feature(const Cities& cities, const std::string& name) {
  const std::vector<std::string> names = feature_names();
  return features(cities).at(std::ranges::find(names, name) - names.begin());
}

/// Runs Kruskal's method on every pair of cities.
std::int64_t kruskal_weight(const Cities& cities) {
  std::vector<Edge> edges;
  std::vector<City> component;
  for (City from = 0; from < cities.size(); ++from) {
    component.push_back(from);
    for (City to = 0; to < cities.size(); ++to) {
      edges.push_back({from, to, cities.distance(from, to)});
    }
  }
  std::ranges::sort(edges, {}, &Edge::distance);
  std::int64_t weight = 0;
  for (const Edge& edge : edges) {
    const City joined = component[edge.from];
    const City into = component[edge.to];
    if (joined != into) weight += edge.distance;
    std::ranges::replace(component, joined, into);
  }
  return weight;
}

TEST(SpanningTree, WeighsTheSameAsKruskals) {
  for (int seed = 0; seed < 48; ++seed) {
    const Cities cities = tied_cities(1 + 2 * seed, seed);
    Length weight;
    for (const Edge& edge : spanning_tree(cities)) weight += edge.distance;
    EXPECT_EQ(weight.value, kruskal_weight(cities)) << seed;
    for (const double value : features(cities)) EXPECT_TRUE(std::isfinite(value)) << seed;
  }
}

TEST(TspFeatures, DescribeARectangle) {
  const Cities cities = parse_tsplib("x.tsp", testing::rectangle);
  EXPECT_EQ(feature(cities, "cities"), 4);
  EXPECT_EQ(feature(cities, "distance_mean"), 4);
  EXPECT_EQ(feature(cities, "nn_mean"), 0.75);
  EXPECT_EQ(feature(cities, "nn_mutual"), 1);
  EXPECT_DOUBLE_EQ(feature(cities, "mst_mean"), 10.0 / 3 / 4);
  EXPECT_EQ(feature(cities, "asymmetry"), 0);
  EXPECT_EQ(feature(Cities(2, {0, 1, 3, 0}), "asymmetry"), 0.5);
}

TEST(TspFeatures, TellClusteredCitiesFromUniformOnes) {
  const auto generated = [](std::size_t kind) {
    return parse_tsplib("x.tsp", generators()[kind].write("x", 500, 1));
  };
  EXPECT_LT(feature(generated(1), "evenness"), feature(generated(0), "evenness") / 2);
  EXPECT_GT(feature(generated(1), "clusters"), 5 * feature(generated(0), "clusters"));
}

}  // namespace
}  // namespace tourney::workers::tsp
