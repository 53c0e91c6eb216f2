#include "workers/tsp/model/fleet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <span>
#include <utility>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"

namespace tourney::workers::tsp {
namespace {

int read_count(std::string_view text, std::string_view what, int max) {
  const auto number = parse_integer(text);
  if (!number || *number < 1 || *number > max) {
    throw InputError(fmt::format("{} must be from 1 to {} here, not {}", what, max, excerpt(text)));
  }
  return static_cast<int>(*number);
}

/// Returns why the routes are no solution for the fleet, or "" if they are one.
std::string route_violation(const Cities& cities, const Fleet& fleet, const Routes& routes) {
  std::multiset<City> starts;
  std::vector<int> visits(cities.size());
  for (const Tour& route : routes) {
    starts.insert(route.front());
    for (const City city : std::span(route).subspan(1)) ++visits[city];
  }
  if (starts != std::multiset(fleet.depots.begin(), fleet.depots.end())) {
    return fmt::format("there must be {}, each from its depot and with a city to visit",
                       counted(fleet.depots.size(), "tour"));
  }
  for (const City city : fleet.customers(cities)) {
    if (visits[city] != 1) {
      return fmt::format("the tours visit city {} {} times", city + 1, visits[city]);
    }
  }
  return "";
}

}  // namespace

std::vector<City> Fleet::customers(const Cities& cities) const {
  const std::set<City> homes(depots.begin(), depots.end());
  std::vector<City> others;
  for (City city = 0; city < cities.size(); ++city) {
    if (!homes.contains(city)) others.push_back(city);
  }
  return others;
}

Length Fleet::cost(const Cities& cities, const Routes& routes) const {
  Length total;
  Length max_length{std::numeric_limits<std::int64_t>::min()};
  for (const Tour& route : routes) {
    const Length length = cities.length(route);
    total.value += length.value;
    max_length = std::max(max_length, length);
  }
  return longest ? max_length : total;
}

Fleet make_fleet(const ProblemSettings& settings, const Cities& cities) {
  if (!cities.fixed_edges.empty()) {
    throw InputError("fixed edges cannot be combined with salesmen or depots");
  }
  const auto setting = [&](const char* name, const std::string& default_value) {
    return settings.contains(name) ? settings.at(name) : default_value;
  };
  const std::string listed = setting("depots", "1");
  std::vector<City> homes;
  for (const std::string_view depot : split_cells(listed, ',')) {
    homes.push_back(read_count(depot, "a depot", cities.size()) - 1);
  }
  const int salesmen =
      read_count(setting("salesmen", std::to_string(homes.size())), "salesmen", cities.size());
  if (std::cmp_less(salesmen, homes.size())) {
    throw InputError("there are more depots than salesmen");
  }
  const std::string objective = setting("objective", "total");
  if (objective != "total" && objective != "longest") {
    throw InputError(unknown_word("objective", objective, {"total", "longest"}));
  }

  Fleet fleet{{}, objective == "longest"};
  for (int salesman = 0; salesman < salesmen; ++salesman) {
    fleet.depots.push_back(homes[salesman % homes.size()]);
  }
  if (fleet.customers(cities).size() < fleet.depots.size()) {
    throw InputError("there are more salesmen than cities to visit");
  }
  return fleet;
}

std::vector<double> to_numbers(const Routes& routes) {
  std::vector<double> numbers;
  for (const Tour& route : routes) {
    for (const City city : route) numbers.push_back(city + 1);
  }
  return numbers;
}

Routes split_routes(const Fleet& fleet, const std::vector<double>& numbers) {
  const std::set<City> homes(fleet.depots.begin(), fleet.depots.end());
  Routes routes;
  for (const double number : numbers) {
    const City city = static_cast<City>(number) - 1;
    if (routes.empty() || homes.contains(city)) routes.emplace_back();
    routes.back().push_back(city);
  }
  std::erase_if(routes, [](const Tour& route) { return route.size() < 2; });
  return routes;
}

Check verify_routes(const Cities& cities, const Fleet& fleet, std::vector<double>& numbers) {
  for (const double number : numbers) {
    if (!(number >= 1 && number <= cities.size()) || number != std::floor(number)) {
      return {Check::Outcome::violated, missing,
              fmt::format("a tour has city {}, but cities go from 1 to {}", number, cities.size())};
    }
  }
  const Routes routes = split_routes(fleet, numbers);
  if (std::string violation = route_violation(cities, fleet, routes); !violation.empty()) {
    return {Check::Outcome::violated, missing, std::move(violation)};
  }
  numbers = to_numbers(routes);
  return {Check::Outcome::verified, static_cast<double>(fleet.cost(cities, routes).value), "", 0};
}

}  // namespace tourney::workers::tsp
