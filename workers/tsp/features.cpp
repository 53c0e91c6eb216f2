#include "workers/tsp/features.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "workers/tsp/model/city_index.hpp"
#include "workers/tsp/model/spanning_tree.hpp"

// The features are statistics of three things that are quick to find on any instance: the distances
// between pairs of cities, the distance to each city's nearest neighbour, and a minimum spanning
// tree. Lengths are divided by the mean distance, so that instances in different units compare.

namespace tourney::workers::tsp {
namespace {

/// The square of this is enough pairs for steady statistics, and takes little time.
constexpr int max_cities_surveyed_in_full = 200;

/// An edge of the spanning tree joins two clusters if it is this many times the mean edge.
constexpr double cluster_gap = 4;

double ratio(double part, double whole) { return whole == 0 ? 0 : part / whole; }

struct Moments {
  double mean = 0;
  double deviation = 0;
  double skew = 0;
  double largest = 0;

  explicit Moments(const std::vector<double>& values) {
    const auto count = static_cast<double>(values.size());
    for (const double value : values) {
      mean += value;
      largest = std::max(largest, value);
    }
    mean = ratio(mean, count);
    for (const double value : values) {
      deviation += std::pow(value - mean, 2) / count;
      skew += std::pow(value - mean, 3) / count;
    }
    deviation = std::sqrt(deviation);
    skew = ratio(skew, std::pow(deviation, 3));
  }
};

struct PairSurvey {
  std::vector<double> distances;
  double asymmetry = 0;
  /// This is the fraction of sampled triangles that violate the triangle inequality.
  double shortcuts = 0;
};

/// Surveys every ordered pair of a small instance, and a fixed sample of the pairs of a larger one.
PairSurvey survey_pairs(const Cities& cities) {
  const int size = cities.size();
  const int side = std::min(size, max_cities_surveyed_in_full);
  std::mt19937 random(1);  // NOLINT(cert-msc*): the sample must be the same each time.
  const auto any_city = [&] { return static_cast<City>(random() % size); };
  PairSurvey survey;
  double difference = 0;
  double sum = 0;
  for (int pair = 0; pair < side * side; ++pair) {
    const City from = side == size ? pair / side : any_city();
    const City to = side == size ? pair % side : any_city();
    if (from == to) continue;
    const double there = cities.distance(from, to);
    const double back = cities.distance(to, from);
    survey.distances.push_back(there);
    difference += std::abs(there - back);
    sum += std::abs(there) + std::abs(back);
    // Rounding alone can make a detour shorter by 1.
    const City via = any_city();
    if (via != from && via != to &&
        1.0 + cities.distance(from, via) + cities.distance(via, to) < there) {
      survey.shortcuts += 1;
    }
  }
  survey.asymmetry = ratio(difference, sum);
  survey.shortcuts = ratio(survey.shortcuts, static_cast<double>(survey.distances.size()));
  return survey;
}

struct NeighbourSurvey {
  std::vector<double> distances;
  /// This is the fraction of cities that are their nearest neighbour's nearest neighbour.
  double mutual = 0;
};

NeighbourSurvey survey_neighbours(const Cities& cities) {
  NeighbourSurvey survey;
  if (cities.size() < 2) return survey;
  const CityIndex index(cities);
  std::vector<City> nearest(cities.size());
  for (City city = 0; city < cities.size(); ++city) nearest[city] = index.nearest(city);
  for (City city = 0; city < cities.size(); ++city) {
    survey.distances.push_back(cities.distance(city, nearest[city]));
    if (nearest[nearest[city]] == city) survey.mutual += 1;
  }
  survey.mutual /= cities.size();
  return survey;
}

std::vector<std::pair<std::string, double>> named_features(const Cities& cities,
                                                           const Fleet* fleet) {
  const double size = cities.size();
  const PairSurvey pairs = survey_pairs(cities);
  const Moments distance(pairs.distances);
  const NeighbourSurvey neighbours = survey_neighbours(cities);
  const Moments neighbour(neighbours.distances);

  std::vector<double> edges;
  std::vector<int> degree(cities.size());
  for (const Edge& edge : spanning_tree(cities)) {
    edges.push_back(edge.distance);
    ++degree[edge.from];
    ++degree[edge.to];
  }
  const Moments tree(edges);
  const auto bridges =
      std::ranges::count_if(edges, [&](double edge) { return edge > cluster_gap * tree.mean; });

  return {{"cities", size},
          {"distance_mean", distance.mean},
          {"distance_cv", ratio(distance.deviation, distance.mean)},
          {"distance_skew", distance.skew},
          {"nn_mean", ratio(neighbour.mean, distance.mean)},
          {"nn_cv", ratio(neighbour.deviation, neighbour.mean)},
          {"nn_max", ratio(neighbour.largest, distance.mean)},
          {"nn_mutual", neighbours.mutual},
          {"mst_mean", ratio(tree.mean, distance.mean)},
          {"mst_cv", ratio(tree.deviation, tree.mean)},
          {"mst_max", ratio(tree.largest, distance.mean)},
          {"mst_leaves", static_cast<double>(std::ranges::count(degree, 1)) / size},
          {"clusters", 1 + static_cast<double>(bridges)},
          {"evenness", ratio(neighbour.mean * std::sqrt(size), distance.mean)},
          {"asymmetry", pairs.asymmetry},
          {"shortcuts", pairs.shortcuts},
          {"salesmen", fleet == nullptr ? 1 : static_cast<double>(fleet->depots.size())},
          {"longest", fleet != nullptr && fleet->longest ? 1 : 0}};
}

}  // namespace

std::vector<std::string> feature_names() {
  std::vector<std::string> names;
  for (const auto& feature : named_features(Cities(1, {0}), nullptr)) {
    names.push_back(feature.first);
  }
  return names;
}

std::vector<double> features(const Cities& cities, const Fleet* fleet) {
  std::vector<double> values;
  for (const auto& feature : named_features(cities, fleet)) values.push_back(feature.second);
  return values;
}

}  // namespace tourney::workers::tsp
