#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

double Definition::value(std::span<const double> point) const {
  switch (operation) {
    case Operation::product: return point[left()] * point[right()];
    case Operation::quotient: return point[left()] / point[right()];
    case Operation::curve: return curve.value(point[left()]);
    default:
      double sum = constant;
      for (const Term& term : terms) sum += term.coefficient * point[term.variable];
      return sum;
  }
}

double Definition::partial(std::size_t index, std::span<const double> point) const {
  switch (operation) {
    case Operation::product: return point[terms[1 - index].variable];
    case Operation::quotient: return (index == 0 ? 1 : -value(point)) / point[right()];
    case Operation::curve: return curve.slope(point[left()]);
    default: return terms[index].coefficient;
  }
}

Interval Definition::image(const Box& box) const {
  switch (operation) {
    case Operation::product: return box[left()] * box[right()];
    case Operation::quotient: return divide(box[left()], box[right()]);
    case Operation::curve: return curve.image(box[left()]);
    default:
      Interval sum = Interval::of(constant);
      for (const Term& term : terms) sum = sum + term.coefficient * box[term.variable];
      const double error = uncertainty(box);
      return sum + Interval{-error, error};
  }
}

double Definition::uncertainty(const Box& box) const {
  double size = 0;
  for (const Term& term : terms) size += std::abs(term.coefficient * box[term.variable].clamp(0));
  return uncertainty_of(size);
}

int Definition::direction(std::size_t index, const Box& box) const {
  const auto sign = [&](Index of) { return box[of].lower >= 0 ? 1 : box[of].upper <= 0 ? -1 : 0; };
  switch (operation) {
    case Operation::product: return sign(terms[1 - index].variable);
    case Operation::quotient:
      return index == 0 ? sign(right()) : -sign(left()) * sign(right()) * sign(right());
    case Operation::curve: return curve.direction(box[left()]);
    default: return terms[index].coefficient > 0 ? 1 : -1;
  }
}

void Reformulation::complete(Point& point) const {
  point.resize(size());
  for (Index variable = originals; variable < size(); ++variable) {
    point[variable] = definitions[variable].value(point);
  }
}

}  // namespace tourney::workers::minlp
