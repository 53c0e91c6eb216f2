#include "workers/minlp/solvers/spatial/tightening/propagation.hpp"

#include <algorithm>
#include <cmath>

// Feasibility-based bound tightening (FBBT) works through a queue of definitions. Each bounds its
// auxiliary by its operands and then its operands by the auxiliary, and a bound that moves enough
// queues its neighbours. The fixed point may be reached only in the limit, so the work is capped.

namespace tourney::workers::minlp {
namespace {

/// Bounds can push each other outwards without end. They are not followed past this, far from
/// overflow.
constexpr double farthest_bound = 1e50;

/// A bound that moves by less than this share of its range, or of its size, is stored but not
/// passed on. That cuts off slow convergence at the price of slightly wider boxes.
constexpr double min_progress_share = 0.02;
/// One call may do the work of this many passes over all definitions, and a little more so that
/// tiny models converge.
constexpr int max_propagation_passes = 12;
constexpr int extra_propagation_work = 200;
/// An integer with fewer values passes on every change, since it cannot have many.
constexpr double small_integer_width = 100;

/// Tells whether raising a lower bound from `before` to `after` is worth passing on.
bool is_progress(double before, double after, double upper) {
  if (after == before) return false;
  if (std::isinf(before) || (before <= 0 && after >= 0)) return true;
  return after - before >
         min_progress_share * std::min(upper - before, std::max(1.0, std::abs(before)));
}

/// Adds up lower bounds, rounding down, so that any one of them can be taken out again. Infinite
/// ones are counted apart.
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

void Propagator::enqueue_neighbours(Index variable) {
  if (variable >= problem_.originals) enqueue(variable);
  for (const Index user : users_[variable]) enqueue(user);
}

bool Propagator::tighten(Box& box, std::span<const Index> changed) {
  if (std::ranges::any_of(changed, [&](Index variable) { return box[variable].empty(); })) {
    return false;
  }
  for (const Index variable : changed) enqueue_neighbours(variable);
  return drain(box);
}

bool Propagator::tighten_all(Box& box) {
  if (std::ranges::any_of(box, &Interval::empty)) return false;
  for (Index auxiliary = problem_.originals; auxiliary < problem_.size(); ++auxiliary) {
    enqueue(auxiliary);
  }
  return drain(box);
}

bool Propagator::try_change(Box& box, BoundChange change) {
  const Interval before = box[change.variable];
  box[change.variable] = intersect(before, change.range);
  trail_.clear();
  const bool feasible = tighten(box, std::span(&change.variable, 1));
  trail_.insert(trail_.begin(), {change.variable, before});
  return feasible;
}

void Propagator::undo(Box& box) {
  for (; !trail_.empty(); trail_.pop_back()) box[trail_.back().variable] = trail_.back().range;
}

bool Propagator::drain(Box& box) {
  trail_.clear();
  const std::int64_t limit = work_ + max_propagation_passes * size_ + extra_propagation_work;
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
  if (problem_.integer[variable]) to = round_inwards(to);
  to = {std::min(to.lower, farthest_bound), std::max(to.upper, -farthest_bound)};
  Interval after = intersect(before, to);
  if (after.empty()) {
    if (!empty_within_tolerance(after)) return false;
    after = Interval::of(before.clamp(after.middle()));
  }
  box[variable] = after;
  trail_.push_back({variable, before});
  if (is_progress(before.lower, after.lower, before.upper) ||
      is_progress(-before.upper, -after.upper, -before.lower) ||
      (problem_.integer[variable] && before.width() < small_integer_width && after != before)) {
    enqueue_neighbours(variable);
  }
  return true;
}

bool Propagator::visit(Box& box, Index auxiliary) {
  const Definition& definition = problem_.definitions[auxiliary];
  work_ += std::ssize(definition.terms);
  if (definition.operation == Operation::sum) return visit_sum(box, auxiliary);
  const Interval image = definition.image(box);
  if (!narrow(box, auxiliary, image)) return false;
  // If the two only meet within the tolerance, nothing follows for the operands.
  const Interval value = intersect(box[auxiliary], image);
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
  LowerSum min_activity;
  LowerSum negated_max_activity;
  const double error = sum.uncertainty(box);
  min_activity.add(add_down(sum.constant, -error));
  negated_max_activity.add(add_down(-sum.constant, -error));
  parts_.clear();
  for (const Term& term : sum.terms) {
    const Interval part = parts_.emplace_back(term.coefficient * box[term.variable]);
    min_activity.add(part.lower);
    negated_max_activity.add(-part.upper);
  }
  const Interval image{min_activity.total(), -negated_max_activity.total()};
  if (!narrow(box, auxiliary, image)) return false;
  const Interval value = intersect(box[auxiliary], image);
  if (!downward_ || value == image || value.empty()) return true;

  const double slack = std::min(value.upper - image.lower, image.upper - value.lower);
  for (std::size_t index = 0; index < parts_.size(); ++index) {
    const Interval part = parts_[index];
    if (part.width() <= slack && part.bounded()) continue;
    const Interval rest{min_activity.without(part.lower),
                        -negated_max_activity.without(-part.upper)};
    const Term& term = sum.terms[index];
    if (!narrow(box, term.variable, (value - rest) / term.coefficient)) return false;
  }
  return true;
}

}  // namespace tourney::workers::minlp
