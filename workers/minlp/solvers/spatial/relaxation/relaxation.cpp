#include "workers/minlp/solvers/spatial/relaxation/relaxation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>

#include "workers/minlp/solvers/spatial/relaxation/linear_rows.hpp"

// Keeps a polyhedral outer approximation of the reformulation, as in Tawarmalani and Sahinidis
// (2005). It starts from a few estimators of each operator, and adds those that cut off the LP's
// point. A child inherits its parent's binding cuts and basis, and rebuilds the cuts that depend on
// bounds.

namespace tourney::workers::minlp {
namespace {

/// A new cut must be violated by more than the LP solver's tolerance, or the point would not move.
constexpr double min_cut_violation = 1e-7;
/// With large terms, the violation must also stand out from their errors.
constexpr double min_relative_cut_violation = 1e-9;
/// This estimates what the allocator and the shared pointer add to a row.
constexpr std::size_t row_allocation_bytes = 64;

/// Tells whether `point` violates a cut by enough for the LP to notice.
bool cuts_off(const Row& row, const Point& point) {
  double sum = 0;
  double size = 0;
  for (const Term& term : row.terms) {
    sum += term.coefficient * point[term.variable];
    size += std::abs(term.coefficient * point[term.variable]);
  }
  return row.range.lower - sum > min_cut_violation + min_relative_cut_violation * size;
}

}  // namespace

Relaxation::Relaxation(const Reformulation& problem, const Box& root, const std::atomic<bool>& stop)
    : problem_(problem),
      stop_(stop),
      locks_(Locks::of(problem, root)),
      pieces_(find_convex_pieces(problem, root, stop)),
      in_piece_(problem.size()),
      sums_(linear_rows(problem, root)),
      program_(lp_columns(problem), problem.size(), stop),
      point_(problem.size()) {
  for (Index auxiliary = problem.originals; auxiliary < problem.size(); ++auxiliary) {
    if (problem.definitions[auxiliary].nonlinear()) nonlinear_.push_back(auxiliary);
  }
  for (const ConvexPiece& piece : pieces_) {
    if (locks_.has(piece.auxiliary, opposite(piece.side))) continue;
    for (const Index inner : piece.inner) in_piece_[inner] = true;
  }
  program_.set_cost(problem.definitions[problem.objective].terms);
}

std::array<Interval, 3> Relaxation::bounds_around(Index auxiliary, const Box& box) const {
  const Definition& definition = problem_.definitions[auxiliary];
  const bool quotient = definition.operation == Operation::quotient;
  return {box[definition.left()], box[definition.right()], quotient ? box[auxiliary] : Interval{}};
}

std::optional<Row> Relaxation::row_of(const Facet& facet, const Box& box) const {
  throw_if_stopped(stop_);
  std::optional<Inequality> built = facet_inequality(problem_, facet, box);
  std::optional<Row> row = built ? row_for(std::move(*built), box) : std::nullopt;
  if (!row) return row;
  row->head = facet.auxiliary;
  const Definition& definition = problem_.definitions[facet.auxiliary];
  if (definition.operation != Operation::curve ||
      !definition.curve.has_tangents(facet.side, box[definition.left()])) {
    row->facet = facet;
    row->built_on = bounds_around(facet.auxiliary, box);
  }
  return row;
}

void Relaxation::load(const Box& box) {
  Rows rows = sums_;
  for (const Index auxiliary : nonlinear_) {
    for (const Side side : both_sides) {
      if (!locks_.has(auxiliary, side)) continue;
      for (const Facet& facet : first_facets(problem_, auxiliary, side, box, initial_tangents)) {
        if (auto row = row_of(facet, box)) rows.push_back(std::make_shared<Row>(std::move(*row)));
      }
    }
  }
  program_.set_rows(std::move(rows));
}

void Relaxation::load(const Box& box, const WarmStart& start) {
  Rows rows;
  rows.reserve(start.cuts.size());
  for (const auto& cut : start.cuts) {
    rows.push_back(cut);
    if (!cut->facet || cut->built_on == bounds_around(cut->facet->auxiliary, box)) continue;
    if (auto row = row_of(*cut->facet, box)) rows.back() = std::make_shared<Row>(std::move(*row));
  }
  program_.set_rows(std::move(rows), sums_.size(), start.basis);
  if (start.point.empty() || nonlinear_.empty()) return;
  // The new point is likely to be near the old one.
  point_ = start.point;
  for (const Index auxiliary : nonlinear_) {
    for (const Term& operand : problem_.definitions[auxiliary].terms) {
      point_[operand.variable] = box[operand.variable].clamp(point_[operand.variable]);
    }
  }
  separate(box, point_, false);
}

WarmStart Relaxation::warm_start() const {
  WarmStart start{.basis = program_.basis()};
  if (has_point() && !nonlinear_.empty()) start.point = point_;
  const std::size_t first = program_.columns().size() + sums_.size();
  for (std::size_t cut = 0; first + cut < start.basis.size(); ++cut) {
    const Hold status = start.basis[first + cut];
    if (status == Hold::slack) continue;
    start.basis[first + start.cuts.size()] = status;
    const auto& row = program_.rows()[sums_.size() + cut];
    if (row.use_count() == 1)
      start.cut_bytes += row_allocation_bytes + sizeof(Row) + sizeof(Term) * row->terms.size();
    start.cuts.push_back(row);
  }
  start.basis.resize(first + start.cuts.size());
  return start;
}

WarmStart Relaxation::snapshot() const {
  return {{program_.rows().begin() + std::ssize(sums_), program_.rows().end()}, program_.basis()};
}

double Relaxation::solve(const Box& box, LpLimits limits, LpMethod method) {
  limits.cutoff = add_up(limits.cutoff, -problem_.definitions[problem_.objective].constant);
  const double bound = program_.solve(box, limits, method);
  if (has_point()) {
    point_ = program_.point();
    for (Index sum = problem_.originals; sum < problem_.size(); ++sum) {
      if (!program_.has_column(sum)) point_[sum] = problem_.definitions[sum].value(point_);
    }
  }
  return bound == infinity ? bound
                           : add_down(bound, problem_.definitions[problem_.objective].constant);
}

std::size_t Relaxation::separate(const Box& box, const Point& point, bool solved) {
  Rows cuts;
  const auto consider = [&](std::optional<Row> row) {
    if (row && cuts_off(*row, point)) cuts.push_back(std::make_shared<Row>(std::move(*row)));
  };
  // Inherited facets were just rebuilt on this box, so they are as tight as a new cut would be.
  // Each auxiliary has a bit for each side and each of McCormick's two planes.
  std::vector<std::uint8_t> present(solved ? 0 : problem_.size());
  const auto bit = [&](const Facet& facet) {
    const bool curve = problem_.definitions[facet.auxiliary].operation == Operation::curve;
    return static_cast<std::uint8_t>((facet.side == Side::below ? 1 : 4)
                                     << (!curve && facet.at != 0 ? 1 : 0));
  };
  if (!solved) {
    for (const auto& row : program_.rows()) {
      if (row->facet) present[row->facet->auxiliary] |= bit(*row->facet);
    }
  }
  for (const Index auxiliary : nonlinear_) {
    const double error = problem_.definitions[auxiliary].value(point) - point[auxiliary];
    const Definition& definition = problem_.definitions[auxiliary];
    const bool integer_curve =
        definition.operation == Operation::curve && problem_.integer[definition.left()];
    for (const Side side : both_sides) {
      if (!locks_.has(auxiliary, side) ||
          (sign_of(side) * error <= min_cut_violation && !integer_curve))
        continue;
      const Facet facet = facet_at(problem_, auxiliary, side, point, box);
      if (solved || (present[auxiliary] & bit(facet)) == 0) consider(row_of(facet, box));
    }
  }
  for (const ConvexPiece& piece : pieces_) {
    throw_if_stopped(stop_);
    std::optional<Inequality> plane = tangent_plane(problem_, piece, point, box);
    std::optional<Row> row = plane ? row_for(std::move(*plane), box) : std::nullopt;
    if (row) row->head = piece.auxiliary;
    consider(std::move(row));
  }
  const std::size_t count = cuts.size();
  program_.add_rows(std::move(cuts));
  return count;
}

std::vector<double> Relaxation::sensitivities() const {
  std::vector<double> rates(problem_.size());
  const std::span<const double> multipliers = program_.multipliers();
  for (std::size_t index = sums_.size(); index < multipliers.size(); ++index) {
    if (const auto head = program_.rows()[index]->head)
      rates[*head] += std::abs(multipliers[index]);
  }
  for (const Index auxiliary : nonlinear_) {
    rates[auxiliary] += std::abs(program_.certificate().reduced_costs[auxiliary]);
  }
  return rates;
}

std::vector<Index> Relaxation::nonconvex(const Box& box) const {
  const Locks locks = Locks::of(problem_, box);
  std::vector<Index> found;
  for (const Index auxiliary : nonlinear_) {
    if (std::ranges::any_of(both_sides, [&](Side side) {
          return locks.has(auxiliary, side) && !is_convex(auxiliary, side, box);
        }))
      found.push_back(auxiliary);
  }
  return found;
}

bool Relaxation::is_convex(Index auxiliary, Side side, const Box& box) const {
  const Definition& definition = problem_.definitions[auxiliary];
  return in_piece_[auxiliary] || (definition.operation == Operation::curve &&
                                  definition.curve.has_tangents(side, box[definition.left()]));
}

}  // namespace tourney::workers::minlp
