#include "workers/minlp/solvers/spatial/cuts/perspective.hpp"

#include <algorithm>
#include <cmath>

// Perspective cuts (Frangioni and Gentile, 2006), as Bestuzheva, Gleixner and Vigerske (2023)
// extend them to nonconvex functions. An estimator that holds while a function is switched on gets
// a term in the binary that makes it exact while the function is off.

namespace tourney::workers::minlp {
namespace {

/// A function that many binaries switch off gets cuts for this many of them.
constexpr int max_switches = 3;
/// Building one estimator takes about this many microseconds.
constexpr double work_per_perspective = 0.5;

}  // namespace

PerspectiveSeparator::PerspectiveSeparator(const Reformulation& problem,
                                           const Relaxation& relaxation,
                                           const Implications& implications, const Box& root)
    : problem_(problem), implications_(implications), on_box_(root), on_point_(root.size()) {
  std::vector<std::vector<ConvexPiece>> functions(problem.size());
  for (const ConvexPiece& piece : relaxation.pieces()) functions[piece.auxiliary].push_back(piece);
  const Locks locks = Locks::of(problem, root);
  for (Index auxiliary = problem.originals; auxiliary < problem.size(); ++auxiliary) {
    const Definition& definition = problem.definitions[auxiliary];
    if (!definition.nonlinear() || !functions[auxiliary].empty()) continue;
    for (const Side side : both_sides) {
      if (!locks.has(auxiliary, side)) continue;
      ConvexPiece& function =
          functions[auxiliary].emplace_back(ConvexPiece{auxiliary, side, {}, {}});
      for (const Term& operand : definition.terms) function.leaves.push_back(operand.variable);
    }
  }
  std::vector<int> switches(problem.size());
  for (Index binary = 0; binary < implications.size(); ++binary) {
    for (const Implication& implication : implications[binary]) {
      for (const std::size_t off : {0U, 1U}) {
        const auto fixed = [&](Index leaf) {
          const Interval range = range_given(implications[binary], off, leaf, root);
          return !range.empty() && range.width() <= crossing_tolerance &&
                 !(problem.integer[leaf] && root[leaf].width() <= 1);
        };
        for (const ConvexPiece& function : functions[implication.variable]) {
          if (std::ranges::all_of(function.leaves, fixed) &&
              switches[function.auxiliary]++ < max_switches)
            switched_.push_back({function, binary, off});
        }
      }
    }
  }
}

std::optional<Inequality> PerspectiveSeparator::estimator(const Switched& switched,
                                                          const Point& point, const Box& box) {
  const auto& [function, binary, off] = switched;
  const std::vector<Implication>& implications = implications_[binary];
  const double on_share = off == 0 ? point[binary] : 1 - point[binary];
  on_box_[function.auxiliary] = range_given(implications, 1 - off, function.auxiliary, box);
  if (on_box_[function.auxiliary].empty()) return std::nullopt;
  on_point_[function.auxiliary] = on_box_[function.auxiliary].clamp(point[function.auxiliary]);
  for (const Index leaf : function.leaves) {
    const Interval fixed = range_given(implications, off, leaf, box);
    on_box_[leaf] = range_given(implications, 1 - off, leaf, box);
    if (fixed.empty() || on_box_[leaf].empty()) return std::nullopt;
    on_point_[leaf] = on_box_[leaf].clamp(fixed.lower + (point[leaf] - fixed.lower) / on_share);
  }
  if (!function.inner.empty()) return tangent_plane(problem_, function, on_point_, on_box_);
  return facet_inequality(
      problem_, facet_at(problem_, function.auxiliary, function.side, on_point_, on_box_), on_box_);
}

double PerspectiveSeparator::separate(Relaxation& relaxation, const Box& box,
                                      std::vector<Inequality>& cuts) {
  const Point& point = relaxation.point();
  double work = 0;
  for (const Switched& switched : switched_) {
    if (!is_fractional_binary(point[switched.binary])) continue;
    work += work_per_perspective;
    std::optional<Inequality> cut = estimator(switched, point, box);
    if (!cut) continue;
    double least_if_off = 0;
    for (const auto& [variable, coefficient] : cut->terms) {
      const Interval range =
          range_given(implications_[switched.binary], switched.off, variable, box);
      least_if_off =
          range.empty() ? -infinity : add_down(least_if_off, (coefficient * range).lower);
    }
    if (!std::isfinite(least_if_off)) continue;
    const double if_zero = switched.off == 0 ? least_if_off : cut->min;
    const double if_one = switched.off == 0 ? cut->min : least_if_off;
    cut->terms.push_back({switched.binary, add_up(if_zero, -if_one)});
    cut->min = if_zero;
    if (cut->violation(point) > 0) cuts.push_back(std::move(*cut));
  }
  return work;
}

}  // namespace tourney::workers::minlp
