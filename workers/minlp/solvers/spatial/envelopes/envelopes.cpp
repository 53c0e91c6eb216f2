#include "workers/minlp/solvers/spatial/envelopes/envelopes.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace tourney::workers::minlp {
namespace {

/// An LP can do nothing with a steeper line.
constexpr double steepest = 1e8;

/// sign_of(side) f(x) >= slope x + offset
struct Line {
  double slope = 0;
  double offset = -infinity;
};

double secant_slope(const Curve& curve, Interval x) {
  return (curve.value(x.upper) - curve.value(x.lower)) / x.width();
}

/// The line that comes closest to the curve at `at`. Whatever slope this finds, the offset makes
/// the line valid.
Line closest_line(const Curve& curve, Side side, Interval x, double at) {
  const double sign = sign_of(side);
  const auto with_slope = [&](double slope) {
    slope = std::isnan(slope) ? 0 : std::clamp(slope, -steepest, steepest);
    return Line{slope, curve.support(side, slope, x).offset};
  };
  const auto touches = [&](const Line& line, double index) {
    const double height = sign * curve.value(index);
    return line.slope * index + line.offset >= height - 1e-11 * (1 + std::abs(height));
  };
  const Line tangent = with_slope(sign * curve.slope(at));
  if (curve.has_tangents(side, x) || touches(tangent, at)) return tangent;
  if (x.bounded()) {
    const Line secant = with_slope(sign * secant_slope(curve, x));
    if (curve.has_tangents(opposite(side), x) || touches(secant, x.lower)) return secant;
  }
  // The steeper a supporting line, the farther right it touches.
  Line best = with_slope(0);
  Interval range{-std::asinh(steepest), std::asinh(steepest)};
  for (int step = 0; step < 36; ++step) {
    const double slope = std::sinh(range.middle());
    const Curve::Support support = curve.support(side, slope, x);
    if (slope * at + support.offset > best.slope * at + best.offset) best = {slope, support.offset};
    (support.at < at ? range.lower : range.upper) = range.middle();
  }
  return best;
}

/// Between whole numbers a convex curve of an integer may follow its chord.
Line chord_line(const Curve& curve, Side side, Interval x, double at) {
  const double left = std::min(std::floor(at), x.upper - 1);
  const double sign = sign_of(side);
  const double slope = sign * secant_slope(curve, {left, left + 1});
  if (!(std::abs(slope) <= steepest) || (left <= 0 && left >= -1 && curve.exponent < 0)) {
    return closest_line(curve, side, x, at);
  }
  return {slope, std::min(curve.support(side, slope, {x.lower, left}).offset,
                          curve.support(side, slope, {left + 1, x.upper}).offset)};
}

std::optional<Inequality> draw_curve(const Reformulation& problem, const Facet& facet,
                                     const Box& box) {
  const Definition& definition = problem.definitions[facet.auxiliary];
  const Curve& curve = definition.curve;
  const Interval x = meet(box[definition.left()], curve.domain());
  if (x.empty()) return std::nullopt;
  const double at = x.clamp(facet.at);
  const bool by_chord = problem.integer[definition.left()] && x == whole(x) && x.width() >= 1 &&
                        std::abs(at) < 1e6 && curve.has_tangents(facet.side, x);
  const Line line = (by_chord ? chord_line : closest_line)(curve, facet.side, x, at);
  if (!std::isfinite(line.offset)) return std::nullopt;
  return Inequality{{{facet.auxiliary, sign_of(facet.side)}, {definition.left(), -line.slope}},
                    line.offset};
}

/// product = x y, for a product, or for a quotient multiplied out; and the side of that product.
struct Bilinear {
  Index product;
  Index x;
  Index y;
  Side side;
  /// Where the facet touches.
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

std::optional<Inequality> draw_plane(const Bilinear& form) {
  if (!(std::max(std::abs(form.corner_x), std::abs(form.corner_y)) <= 10 * steepest)) {
    return std::nullopt;
  }
  const double sign = sign_of(form.side);
  return Inequality{
      {{form.product, sign}, {form.x, -sign * form.corner_y}, {form.y, -sign * form.corner_x}},
      multiply_down(-sign * form.corner_x, form.corner_y)};
}

}  // namespace

std::optional<Inequality> draw(const Reformulation& problem, const Facet& facet, const Box& box) {
  return problem.definitions[facet.auxiliary].operation == Operation::curve
             ? draw_curve(problem, facet, box)
             : draw_plane(bilinear_of(problem, facet, box));
}

std::vector<Facet> first_facets(const Reformulation& problem, Index auxiliary, Side side,
                                const Box& box, int tangents) {
  const Definition& definition = problem.definitions[auxiliary];
  if (definition.operation != Operation::curve) return {{auxiliary, side, 0}, {auxiliary, side, 1}};
  Interval x = meet(box[definition.left()], definition.curve.domain());
  if (definition.curve.has_tangents(opposite(side), x)) return {{auxiliary, side, x.clamp(0)}};
  // Tangents far out are too steep or too flat to help.
  const double centre = x.clamp(0);
  const double reach = x.width() <= 1e4 ? x.width() : 10 + std::abs(centre);
  x = meet(x, {centre - reach, centre + reach});
  std::vector<Facet> facets;
  for (int step = 0; step < tangents; ++step) {
    double at = x.lower + x.width() * step / (tangents - 1);
    if (std::isinf(definition.curve.slope(at))) at += (x.middle() - at) / 50;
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

std::optional<double> least_area_point(const Curve& curve, Interval x) {
  x = meet(x, curve.domain());
  const double slope = secant_slope(curve, x);
  if (!x.bounded() || !std::isfinite(slope)) return std::nullopt;
  for (const Side side : {Side::below, Side::above}) {
    if (curve.has_tangents(side, x)) return curve.support(side, sign_of(side) * slope, x).at;
  }
  return std::nullopt;
}

}  // namespace tourney::workers::minlp
