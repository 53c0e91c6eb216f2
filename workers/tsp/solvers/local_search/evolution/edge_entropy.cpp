#include "workers/tsp/solvers/local_search/evolution/edge_entropy.hpp"

#include <algorithm>
#include <cmath>

// The edge entropy of Nagata and Kobayashi (2013).

namespace tourney::workers::tsp {
namespace {

/// Calls `visit` with each edge that the changes remove and -1, and with each that they add and 1.
template <class Visit>
void for_each_changed_edge(const LinkedTour& tour, std::span<const Relink> changes, Visit visit) {
  for (const auto& [city, links] : changes) {
    for (const City old_link : tour.links(city)) {
      if (city < old_link && !has(links, old_link)) visit(city, old_link, -1);
    }
    for (const City new_link : links) {
      if (city < new_link && !has(tour.links(city), new_link)) visit(city, new_link, 1);
    }
  }
}

}  // namespace

int EdgeEntropy::tours_with(City from, City to) const {
  for (const Counted& edge : edges_[from]) {
    if (edge.to == to) return edge.tours;
  }
  return 0;
}

void EdgeEntropy::add(City from, City to, int copies) {
  std::vector<Counted>& listed = edges_[from];
  auto edge = std::ranges::find(listed, to, &Counted::to);
  if (edge == listed.end()) edge = listed.insert(edge, {to, 0});
  edge->tours += copies;
  if (edge->tours == 0) listed.erase(edge);
}

void EdgeEntropy::count(const LinkedTour& tour, int copies) {
  tours_ += copies;
  while (std::ssize(terms_) < tours_ + 2) {
    const auto tours = static_cast<double>(terms_.size());
    terms_.push_back(tours * std::log(tours));
  }
  for (City city = 0; city < tour.size(); ++city) {
    for (const City link : tour.links(city)) {
      if (city < link) add(city, link, copies);
    }
  }
}

void EdgeEntropy::relink(const LinkedTour& tour, std::span<const Relink> changes) {
  for_each_changed_edge(tour, changes,
                        [&](City from, City to, int copies) { add(from, to, copies); });
}

double EdgeEntropy::loss(const LinkedTour& tour, std::span<const Relink> changes) const {
  // As many edges come as go, so the size of the population drops out of the logarithms.
  double sum = 0;
  for_each_changed_edge(tour, changes, [&](City from, City to, int copies) {
    const int tours = tours_with(from, to);
    sum += terms_[tours + copies] - terms_[tours];
  });
  return sum / tours_;
}

}  // namespace tourney::workers::tsp
