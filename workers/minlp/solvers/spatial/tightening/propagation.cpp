#include "workers/minlp/solvers/spatial/tightening/propagation.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::workers::minlp {
namespace {

/// Bounds that chase each other outwards are not followed past this.
constexpr double farthest_bound = 1e50;

/// Whether raising a lower bound from `before` to `after` is worth passing on.
bool is_progress(double before, double after, double upper) {
  if (after == before) return false;
  if (std::isinf(before) || (before <= 0 && after >= 0)) return true;
  return after - before > 0.02 * std::min(upper - before, std::max(1.0, std::abs(before)));
}

/// A sum of lower bounds, rounded down, from which any one can be taken out again.
class LowerSum {
 public:
  void add(double part) {
    if (std::isinf(part)) {
      ++infinite_;
    } else {
      finite_ = add_down(finite_, part);
    }
  }
  [[nodiscard]] double total() const { return infinite_ > 0 ? -infinity : finite_; }
  [[nodiscard]] double without(double part) const {
    if (std::isinf(part)) return infinite_ > 1 ? -infinity : finite_;
    return infinite_ > 0 ? -infinity : add_down(finite_, -part);
  }

 private:
  double finite_ = 0;
  int infinite_ = 0;
};

}  // namespace

Propagator::Propagator(const Reformulation& problem, bool downward, const std::atomic<bool>& stop)
    : problem_(problem),
      downward_(downward),
      stop_(stop),
      users_(problem.size()),
      queued_(problem.size()) {
  for (Index auxiliary = problem.originals; auxiliary < problem.size(); ++auxiliary) {
    for (const Term& term : problem.definitions[auxiliary].terms) {
      users_[term.variable].push_back(auxiliary);
      ++size_;
    }
  }
}

void Propagator::enqueue(Index auxiliary) {
  if (queued_[auxiliary]) return;
  queued_[auxiliary] = true;
  queue_.push_back(auxiliary);
}

void Propagator::wake(Index variable) {
  if (variable >= problem_.originals) enqueue(variable);
  for (const Index user : users_[variable]) enqueue(user);
}

bool Propagator::tighten(Box& box, std::span<const Index> changed) {
  if (std::ranges::any_of(changed, [&](Index variable) { return box[variable].empty(); })) {
    return false;
  }
  for (const Index variable : changed) wake(variable);
  return drain(box);
}

bool Propagator::tighten_all(Box& box) {
  if (std::ranges::any_of(box, &Interval::empty)) return false;
  for (Index auxiliary = problem_.originals; auxiliary < problem_.size(); ++auxiliary) {
    enqueue(auxiliary);
  }
  return drain(box);
}

bool Propagator::drain(Box& box) {
  const std::int64_t limit = work_ + 12 * size_ + 200;
  bool feasible = true;
  // The queue grows on the way.
  for (std::size_t next = 0; next < queue_.size();) {
    const Index auxiliary = queue_[next++];
    if (feasible && work_ < limit && !stop_) feasible = visit(box, auxiliary);
    queued_[auxiliary] = false;
  }
  queue_.clear();
  return feasible;
}

bool Propagator::narrow(Box& box, Index variable, Interval to) {
  const Interval before = box[variable];
  if (to.empty()) return false;
  if (to.contains(before)) return true;
  if (problem_.integer[variable]) to = whole(to);
  to = {std::min(to.lower, farthest_bound), std::max(to.upper, -farthest_bound)};
  Interval after = meet(before, to);
  if (after.empty()) {
    if (!crossed_by_a_hair(after)) return false;
    after = Interval::of(before.clamp(after.middle()));
  }
  box[variable] = after;
  if (is_progress(before.lower, after.lower, before.upper) ||
      is_progress(-before.upper, -after.upper, -before.lower) ||
      (problem_.integer[variable] && before.width() < 100 && after != before)) {
    wake(variable);
  }
  return true;
}

bool Propagator::visit(Box& box, Index auxiliary) {
  const Definition& definition = problem_.definitions[auxiliary];
  work_ += std::ssize(definition.terms);
  if (definition.operation == Operation::sum) return visit_sum(box, auxiliary);
  const Interval image = definition.image(box);
  if (!narrow(box, auxiliary, image)) return false;
  // Where the two only touch by the grace of the tolerance, nothing follows for the operands.
  const Interval value = meet(box[auxiliary], image);
  if (!downward_ || value == image || value.empty()) return true;

  const Index left = definition.left();
  const Index right = definition.right();
  const auto narrow_operand = [&](Index operand, Interval to) {
    return to.empty() || narrow(box, operand, to);
  };
  const auto narrow_factor = [&](Index factor, Interval product, Interval other) {
    return (product.contains(0) && other.contains(0)) ||
           narrow_operand(factor, divide(product, other, box[factor]));
  };
  switch (definition.operation) {
    case Operation::product:
      return narrow_factor(left, value, box[right]) && narrow_factor(right, value, box[left]);
    case Operation::quotient:
      return narrow_operand(left, value * box[right]) && narrow_factor(right, box[left], value);
    default: return narrow_operand(left, definition.curve.preimage(value, box[left]));
  }
}

bool Propagator::visit_sum(Box& box, Index auxiliary) {
  const Definition& sum = problem_.definitions[auxiliary];
  LowerSum min;
  LowerSum negated_max;
  const double error = sum.uncertainty(box);
  min.add(add_down(sum.constant, -error));
  negated_max.add(add_down(-sum.constant, -error));
  parts_.clear();
  for (const Term& term : sum.terms) {
    const Interval part = parts_.emplace_back(term.coefficient * box[term.variable]);
    min.add(part.lower);
    negated_max.add(-part.upper);
  }
  const Interval image{min.total(), -negated_max.total()};
  if (!narrow(box, auxiliary, image)) return false;
  const Interval value = meet(box[auxiliary], image);
  if (!downward_ || value == image || value.empty()) return true;

  const double slack = std::min(value.upper - image.lower, image.upper - value.lower);
  for (std::size_t index = 0; index < parts_.size(); ++index) {
    const Interval part = parts_[index];
    if (part.width() <= slack && part.bounded()) continue;
    const Interval rest{min.without(part.lower), -negated_max.without(-part.upper)};
    const Term& term = sum.terms[index];
    if (!narrow(box, term.variable, (value - rest) / term.coefficient)) return false;
  }
  return true;
}

}  // namespace tourney::workers::minlp
