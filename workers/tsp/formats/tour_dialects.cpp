#include "workers/tsp/formats/tour_dialects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/text/input_error.hpp"
#include "base/text/lines.hpp"
#include "workers/tsp/model/tours.hpp"

namespace tourney::workers::tsp {
namespace {

/// An edge is its two cities and its length, which is not trusted.
constexpr std::size_t numbers_per_edge = 3;

/// Returns the cities in the order in which the edges lead through them, starting along the first
/// edge. The edges may come in any order, and count their cities from 0.
std::vector<double> follow_edges(const std::filesystem::path& file, std::span<const double> edges,
                                 int size) {
  if (edges.size() != numbers_per_edge * size) {
    throw InputError(
        file, fmt::format("it announces {} edges of {} numbers each, but has {} numbers", size,
                          numbers_per_edge, edges.size()));
  }
  const auto city = [&](double number) {
    if (!(number >= 0 && number < size) || number != std::floor(number)) {
      throw InputError(file, fmt::format("an edge has city {}, but its cities go from 0 to {}",
                                         number, size - 1));
    }
    return static_cast<City>(number);
  };
  std::vector<std::vector<City>> neighbours(size);
  for (std::size_t edge = 0; edge < edges.size(); edge += numbers_per_edge) {
    neighbours[city(edges[edge])].push_back(city(edges[edge + 1]));
    neighbours[city(edges[edge + 1])].push_back(city(edges[edge]));
  }
  if (std::ranges::any_of(neighbours, [](const auto& ends) { return ends.size() != 2; })) {
    throw InputError(file, "its edges are no tour, as some city does not have two of them");
  }
  Tour tour{city(edges[0])};
  for (City next = city(edges[1]); next != tour.front();) {
    const std::vector<City>& ends = neighbours[next];
    const City onward = ends[0] == tour.back() ? ends[1] : ends[0];
    tour.push_back(std::exchange(next, onward));
  }
  return to_numbers(tour);
}

bool counts_from_zero(std::span<const double> numbers, int size) {
  return !numbers.empty() && std::ranges::min(numbers) == 0 && std::ranges::max(numbers) < size;
}

/// Tells whether the first number is the length of the list, and not the highest city.
bool starts_with_length(std::string_view text, std::span<const double> numbers, int size) {
  if (std::cmp_less_equal(numbers.size(), size) || numbers.front() != size) return false;
  if (counts_from_zero(numbers.subspan(1), size)) return true;
  const bool closed = std::cmp_equal(numbers.size(), size + 1) && numbers.back() == size;
  return !closed && Lines({}, text).next_filled('#') == std::to_string(size);
}

}  // namespace

std::vector<double> parse_answer(const std::filesystem::path& file, std::string_view text, int size,
                                 bool all_tours) {
  std::vector<double> numbers = parse_tour(file, text, all_tours);
  if (!all_tours) {
    if (std::cmp_greater(numbers.size(), size + 1) && numbers[0] == size && numbers[1] == size &&
        std::ranges::count(numbers, 0) > 0) {
      return follow_edges(file, std::span(numbers).subspan(2), size);
    }
    if (starts_with_length(text, numbers, size)) numbers.erase(numbers.begin());
  }
  if (counts_from_zero(numbers, size)) {
    for (double& number : numbers) number += 1;
  }
  return numbers;
}

}  // namespace tourney::workers::tsp
