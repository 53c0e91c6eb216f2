#include "workers/minlp/solvers/spatial/cuts/rlt.hpp"

#include <algorithm>
#include <cmath>
#include <map>

// Cuts of the reformulation-linearisation technique (Sherali and Adams, 1990), separated as by
// Bestuzheva, Gleixner and Achterberg (2023). A product that has an auxiliary becomes that, and any
// other is replaced by the McCormick plane that is tighter at the point.

namespace tourney::workers::minlp {
namespace {

/// Longer rows would give dense cuts.
constexpr std::size_t max_rlt_row_terms = 200;
/// The pairings may have this many terms in all. Each is read in about this many microseconds.
constexpr std::size_t max_rlt_entries = 300'000;
constexpr double work_per_rlt_entry = 0.03;
/// Finding them may visit this many products.
constexpr std::size_t max_rlt_visits = 1'000'000;
/// With only one product known, a longer row says little more than that product's own planes.
constexpr std::size_t max_terms_with_one_product = 3;
/// A cut is only built if it is violated by more than this.
constexpr double min_rlt_violation = 1e-5;

}  // namespace

RltSeparator::RltSeparator(const ProductGraph& graph, const Rows& sums, const Box& root) {
  std::size_t visits = 0;
  for (const auto& row : sums) {
    if (row->terms.size() > max_rlt_row_terms || visits > max_rlt_visits) continue;
    std::map<Index, std::size_t> known;
    for (const Term& term : row->terms) {
      visits += graph.edges(term.variable).size();
      for (const ProductGraph::Edge& edge : graph.edges(term.variable)) ++known[edge.other];
    }
    for (const auto& [factor, count] : known) {
      if (entries_ > max_rlt_entries ||
          (count == 1 && row->terms.size() > max_terms_with_one_product))
        continue;
      Pairing& pairing = pairings_.emplace_back(Pairing{row, factor, {}});
      for (const Term& term : row->terms)
        pairing.products.push_back(graph.product(factor, term.variable, root));
      entries_ += row->terms.size();
    }
  }
}

template <class Add>
double RltSeparator::multiply(const Pairing& pairing, double row_sign, double factor_sign,
                              const Point& point, const Box& box, const Add& add) {
  const Index y = pairing.factor;
  const double row_end = (row_sign * pairing.row->range).lower;
  const Interval range = factor_sign * box[y];
  if (std::isinf(row_end) || std::isinf(range.lower)) return infinity;
  // The factor is f = factor_sign y - range.lower, which lies between 0 and the range's width.
  const double factor = factor_sign * point[y] - range.lower;
  double constant = 0;
  const auto add_factor = [&](double times) {
    add(y, times * factor_sign);
    constant -= times * range.lower;
  };
  add_factor(-row_end);
  for (std::size_t index = 0; index < pairing.products.size(); ++index) {
    const Index x = pairing.row->terms[index].variable;
    const double coefficient = row_sign * pairing.row->terms[index].coefficient;
    if (const std::optional<Index> product = pairing.products[index]) {
      add(*product, coefficient * factor_sign);
      add(x, -coefficient * range.lower);
      continue;
    }
    // The term t = coefficient x gives t f <= t_max f, and t f <= t_min f + (t - t_min) width.
    const Interval term = coefficient * box[x];
    const double by_min =
        term.lower * factor + (coefficient * point[x] - term.lower) * range.width();
    if (std::isfinite(by_min) && !(term.upper * factor <= by_min)) {
      add_factor(term.lower);
      add(x, coefficient * range.width());
      constant -= term.lower * range.width();
    } else if (std::isfinite(term.upper)) {
      add_factor(term.upper);
    } else {
      return infinity;
    }
  }
  return constant;
}

double RltSeparator::separate(Relaxation& relaxation, const Box& box,
                              std::vector<Inequality>& cuts) {
  const Point& point = relaxation.point();
  std::size_t read = pairings_.size();
  for (const Pairing& pairing : pairings_) {
    const Interval range = box[pairing.factor];
    if (range.excess(point[pairing.factor]) >= 0) continue;
    read += pairing.products.size();
    for (const double row_sign : {1.0, -1.0}) {
      for (const double factor_sign : {1.0, -1.0}) {
        double value = 0;
        const double constant = multiply(
            pairing, row_sign, factor_sign, point, box,
            [&](Index variable, double coefficient) { value += coefficient * point[variable]; });
        if (!(value + constant < -min_rlt_violation)) continue;
        Affine room = Affine::number(constant);
        multiply(pairing, row_sign, factor_sign, point, box,
                 [&](Index variable, double coefficient) {
                   room.terms.push_back({variable, coefficient});
                 });
        add_rounded_cut(std::move(room), box, cuts);
      }
    }
  }
  return work_per_rlt_entry * static_cast<double>(read);
}

}  // namespace tourney::workers::minlp
