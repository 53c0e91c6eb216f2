#include "workers/minlp/solvers/spatial/envelopes/envelopes.hpp"

#include <algorithm>
#include <cmath>
#include <span>

// Builds linear estimators of single operators. A curve gets tangents where it is convex, a secant
// where it is concave, and a supporting line found by bisection where it is neither. A product gets
// the planes of McCormick (1976), and a quotient w = x / y gets those of x = w y.

namespace tourney::workers::minlp {
namespace {

/// An LP can do nothing with a steeper line.
constexpr double max_line_slope = 1e8;
/// The bounds of a product's operands are the slopes of its planes, which are left out beyond this.
constexpr double max_corner = 10 * max_line_slope;

/// A line this close to a curve, relatively, touches it but for the safety margin of its offset.
constexpr double touching_tolerance = 1e-11;
/// The bisection on asinh(slope) finds about nine digits in this many steps.
constexpr int slope_bisections = 36;
/// Farther out, a chord between neighbouring integers is hardly tighter than a tangent, and its
/// slope loses digits.
constexpr double max_chord_point = 1e6;
/// The first tangents are spread over a range up to this wide. In a wider one they stay within
/// `tangent_reach` of the end nearest zero, plus its size, since tangents far out are too steep or
/// too flat to help.
constexpr double max_tangent_span = 1e4;
constexpr double tangent_reach = 10;
/// A vertical tangent is moved this fraction of the way to the middle, where it has a slope.
constexpr double vertical_tangent_divisor = 50;

/// A Line says that sign_of(side) f(x) >= slope x + offset.
struct Line {
  double slope = 0;
  double offset = -infinity;
};

double secant_slope(const Curve& curve, Interval x) {
  return (curve.value(x.upper) - curve.value(x.lower)) / x.width();
}

/// Returns the estimator that comes closest to the curve at `at`. Whatever slope this finds, the
/// offset makes the line valid.
Line closest_line(const Curve& curve, Side side, Interval x, double at) {
  const double sign = sign_of(side);
  const auto with_slope = [&](double slope) {
    slope = std::isnan(slope) ? 0 : std::clamp(slope, -max_line_slope, max_line_slope);
    return Line{slope, curve.support(side, slope, x).offset};
  };
  const auto touches = [&](const Line& line, double where) {
    const double height = sign * curve.value(where);
    return line.slope * where + line.offset >= height - touching_tolerance * (1 + std::abs(height));
  };
  const Line tangent = with_slope(sign * curve.slope(at));
  if (curve.has_tangents(side, x) || touches(tangent, at)) return tangent;
  if (x.bounded()) {
    const Line secant = with_slope(sign * secant_slope(curve, x));
    if (curve.has_tangents(opposite(side), x) || touches(secant, x.lower)) return secant;
  }
  // The steeper a supporting line, the farther right it touches.
  Line best = with_slope(0);
  Interval range{-std::asinh(max_line_slope), std::asinh(max_line_slope)};
  for (int step = 0; step < slope_bisections; ++step) {
    const double slope = std::sinh(range.middle());
    const Curve::Support support = curve.support(side, slope, x);
    if (slope * at + support.offset > best.slope * at + best.offset) best = {slope, support.offset};
    (support.at < at ? range.lower : range.upper) = range.middle();
  }
  return best;
}

/// Returns the chord between the two integers around `at`. For a convex curve of an integer
/// variable, it is valid and tighter than the tangent.
Line chord_line(const Curve& curve, Side side, Interval x, double at) {
  const double left = std::min(std::floor(at), x.upper - 1);
  const double sign = sign_of(side);
  const double slope = sign * secant_slope(curve, {left, left + 1});
  if (!(std::abs(slope) <= max_line_slope) || (left <= 0 && left >= -1 && curve.exponent < 0)) {
    return closest_line(curve, side, x, at);
  }
  return {slope, std::min(curve.support(side, slope, {x.lower, left}).offset,
                          curve.support(side, slope, {left + 1, x.upper}).offset)};
}

std::optional<Inequality> curve_inequality(const Reformulation& problem, const Facet& facet,
                                           const Box& box) {
  const Definition& definition = problem.definitions[facet.auxiliary];
  const Curve& curve = definition.curve;
  const Interval x = intersect(box[definition.left()], curve.domain());
  if (x.empty()) return std::nullopt;
  const double at = x.clamp(facet.at);
  const bool by_chord = problem.integer[definition.left()] && x == round_inwards(x) &&
                        x.width() >= 1 && std::abs(at) < max_chord_point &&
                        curve.has_tangents(facet.side, x);
  const Line line = (by_chord ? chord_line : closest_line)(curve, facet.side, x, at);
  if (!std::isfinite(line.offset)) return std::nullopt;
  return Inequality{{{facet.auxiliary, sign_of(facet.side)}, {definition.left(), -line.slope}},
                    line.offset};
}

/// A Bilinear is the equation product = x y, with the side from which that product is estimated. It
/// comes from a product, or from a quotient that is multiplied out.
struct Bilinear {
  Index product;
  Index x;
  Index y;
  Side side;
  /// The facet is exact at this corner of the box.
  double corner_x = 0;
  double corner_y = 0;
};

Bilinear bilinear_of(const Reformulation& problem, const Facet& facet, const Box& box) {
  const Definition& definition = problem.definitions[facet.auxiliary];
  Bilinear form{facet.auxiliary, definition.left(), definition.right(), facet.side};
  if (definition.operation == Operation::quotient) {
    std::swap(form.product, form.x);
    if (box[form.y].upper > 0) form.side = opposite(form.side);
  }
  const bool first = facet.at == 0;
  form.corner_x = first ? box[form.x].lower : box[form.x].upper;
  form.corner_y = first == (form.side == Side::below) ? box[form.y].lower : box[form.y].upper;
  return form;
}

std::optional<Inequality> plane_inequality(const Bilinear& form) {
  if (!(std::max(std::abs(form.corner_x), std::abs(form.corner_y)) <= max_corner)) {
    return std::nullopt;
  }
  const double sign = sign_of(form.side);
  return Inequality{
      {{form.product, sign}, {form.x, -sign * form.corner_y}, {form.y, -sign * form.corner_x}},
      multiply_down(-sign * form.corner_x, form.corner_y)};
}

}  // namespace

std::optional<Inequality> facet_inequality(const Reformulation& problem, const Facet& facet,
                                           const Box& box) {
  return problem.definitions[facet.auxiliary].operation == Operation::curve
             ? curve_inequality(problem, facet, box)
             : plane_inequality(bilinear_of(problem, facet, box));
}

std::vector<Facet> first_facets(const Reformulation& problem, Index auxiliary, Side side,
                                const Box& box, int tangents) {
  const Definition& definition = problem.definitions[auxiliary];
  if (definition.operation != Operation::curve) return {{auxiliary, side, 0}, {auxiliary, side, 1}};
  Interval x = intersect(box[definition.left()], definition.curve.domain());
  if (definition.curve.has_tangents(opposite(side), x)) return {{auxiliary, side, x.clamp(0)}};
  const double centre = x.clamp(0);
  const double reach = x.width() <= max_tangent_span ? x.width() : tangent_reach + std::abs(centre);
  x = intersect(x, {centre - reach, centre + reach});
  std::vector<Facet> facets;
  for (int step = 0; step < tangents; ++step) {
    double at = x.lower + x.width() * step / (tangents - 1);
    if (std::isinf(definition.curve.slope(at))) at += (x.middle() - at) / vertical_tangent_divisor;
    facets.push_back({auxiliary, side, at});
  }
  return facets;
}

Facet facet_at(const Reformulation& problem, Index auxiliary, Side side,
               std::span<const double> point, const Box& box) {
  const Definition& definition = problem.definitions[auxiliary];
  if (definition.operation == Operation::curve) return {auxiliary, side, point[definition.left()]};
  // A plane falls short of the product by the distances from its corner, multiplied.
  const auto gap = [&](double which) {
    const Bilinear form = bilinear_of(problem, {auxiliary, side, which}, box);
    const double product = (point[form.x] - form.corner_x) * (point[form.y] - form.corner_y);
    return std::isnan(product) ? infinity : std::abs(product);
  };
  return {auxiliary, side, gap(0) <= gap(1) ? 0.0 : 1.0};
}

std::optional<double> min_area_point(const Curve& curve, Interval x) {
  x = intersect(x, curve.domain());
  const double slope = secant_slope(curve, x);
  if (!x.bounded() || !std::isfinite(slope)) return std::nullopt;
  for (const Side side : {Side::below, Side::above}) {
    if (curve.has_tangents(side, x)) return curve.support(side, sign_of(side) * slope, x).at;
  }
  return std::nullopt;
}

}  // namespace tourney::workers::minlp
