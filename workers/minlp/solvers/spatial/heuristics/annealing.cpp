#include "workers/minlp/solvers/spatial/heuristics/annealing.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>
#include <utility>

// Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983). A move changes one integer and then
// up to a few more to mend what that broke, so that it can swap assignments. A move that lowers the
// violation is always kept and one that raises it never is. Only the values that depend on the
// changed integers are computed again.

namespace tourney::workers::minlp {
namespace {

/// A move mends this many constraints at most, which is enough to swap two assignments.
constexpr int max_mending_steps = 3;
/// It looks at this many terms of a constraint for one that helps.
constexpr int max_mending_tries = 64;
/// The temperature falls from the first to the second of these shares of a typical move's change.
constexpr double first_temperature_share = 0.4;
constexpr double last_temperature_share = 0.01;
constexpr int typical_change_samples = 50;
/// While no point is feasible, a move that violates one more unit is kept with a chance of e^-5.
constexpr double violation_temperature = 0.2;
/// A restriction holds within this, which covers the drift of sums that are updated term by term.
constexpr double annealing_tolerance = 1e-7;
/// Updating one value takes about this many microseconds.
constexpr double work_per_update = 0.035;

}  // namespace

Annealer::Annealer(const Reformulation& problem, Box box)
    : problem_(&problem),
      box_(std::move(box)),
      users_(problem.size()),
      allowed_(problem.size()),
      penalties_(problem.size(), 1),
      costs_(problem.size()),
      changes_(problem.size()),
      is_pending_(problem.size()) {
  std::vector<bool> needed(problem.size());
  needed[problem.objective] = true;
  for (const Restriction& restriction : problem.restrictions) {
    if (restriction.implied) continue;
    allowed_[restriction.variable] = intersect(allowed_[restriction.variable], restriction.range);
    needed[restriction.variable] = true;
  }
  for (Index auxiliary = problem.size(); auxiliary-- > problem.originals;) {
    if (!needed[auxiliary]) continue;
    double largest = 0;
    for (const auto& [operand, coefficient] : problem.definitions[auxiliary].terms) {
      needed[operand] = true;
      users_[operand].push_back({auxiliary, coefficient});
      largest = std::max(largest, std::abs(coefficient));
    }
    penalties_[auxiliary] = largest > 0 ? 1 / largest : 1;
  }
  costs_[problem.objective] = 1;
}

std::optional<Annealer> Annealer::of(const Reformulation& problem, const Box& box) {
  std::vector<Index> integers;
  std::vector<Index> continuous;
  for (Index variable = 0; variable < problem.originals; ++variable) {
    if (box[variable].width() > 0)
      (problem.integer[variable] ? integers : continuous).push_back(variable);
  }
  if (integers.empty() || continuous.size() > 1) return std::nullopt;
  Annealer made(problem, box);
  made.integers_ = std::move(integers);
  if (continuous.empty()) return made;
  // The variable makes its one constraint hold, so the constraint's body stands in for it in the
  // objective.
  const std::vector<Term>& users = made.users_[continuous.front()];
  if (users.size() != 2 || users[0].variable != problem.objective ||
      problem.definitions[users[1].variable].nonlinear() ||
      !made.users_[users[1].variable].empty()) {
    return std::nullopt;
  }
  made.costs_[users[1].variable] = -users[0].coefficient / users[1].coefficient;
  made.allowed_[users[1].variable] = {};
  return made;
}

void Annealer::assign(Index variable, double value) {
  const double before = std::exchange(values_[variable], value);
  cost_ += costs_[variable] * (value - before);
  for (const auto& [at, sign] : {std::pair(before, -1), std::pair(value, 1)}) {
    const double excess = allowed_[variable].excess(at);
    if (!(excess > annealing_tolerance)) continue;
    violation_ += sign * penalties_[variable] * excess;
    violated_ += sign;
  }
}

void Annealer::shift(Index variable, double direction) {
  double value = values_[variable] + direction;
  if (!box_[variable].contains(value)) value -= 2 * direction;
  for (;;) {
    const double change = value - values_[variable];
    work_ += work_per_update;
    if (change != 0) {
      journal_.push_back({variable, values_[variable]});
      assign(variable, value);
      for (const auto& [user, coefficient] : users_[variable]) {
        changes_[user] += coefficient * change;
        if (std::exchange(is_pending_[user], 1) != 0) continue;
        pending_.push_back(user);
        std::ranges::push_heap(pending_, std::greater<>());
      }
    }
    if (pending_.empty()) return;
    std::ranges::pop_heap(pending_, std::greater<>());
    variable = pending_.back();
    pending_.pop_back();
    is_pending_[variable] = 0;
    const Definition& definition = problem_->definitions[variable];
    const double sum = values_[variable] + std::exchange(changes_[variable], 0);
    value = definition.nonlinear() ? definition.value(values_) : sum;
  }
}

void Annealer::move(Random& random) {
  journal_.clear();
  std::vector<Index> moved{integers_[random.below(integers_.size())]};
  shift(moved.front(), random.below(2) == 0 ? 1 : -1);
  // The journal grows on the way.
  for (std::size_t next = 0; next < journal_.size() && std::ssize(moved) <= max_mending_steps;
       ++next) {
    const Index broken = journal_[next].variable;
    const Definition& sum = problem_->definitions[broken];
    if (sum.operation != Operation::sum ||
        !(allowed_[broken].excess(values_[broken]) > annealing_tolerance))
      continue;
    const double needed = values_[broken] < allowed_[broken].lower ? 1 : -1;
    const std::size_t first = random.below(sum.terms.size());
    for (std::size_t tries = 0; tries < std::min<std::size_t>(sum.terms.size(), max_mending_tries);
         ++tries) {
      const auto [variable, coefficient] = sum.terms[(first + tries) % sum.terms.size()];
      const double direction = std::copysign(1.0, needed * coefficient);
      if (variable >= problem_->originals || !problem_->integer[variable] ||
          !box_[variable].contains(values_[variable] + direction) ||
          std::ranges::count(moved, variable) > 0) {
        continue;
      }
      moved.push_back(variable);
      shift(variable, direction);
      break;
    }
  }
}

void Annealer::undo() {
  for (; !journal_.empty(); journal_.pop_back())
    values_[journal_.back().variable] = journal_.back().coefficient;
}

void Annealer::reset(const Point& point) {
  Point start(problem_->originals);
  for (Index variable = 0; variable < problem_->originals; ++variable)
    start[variable] =
        box_[variable].clamp(problem_->integer[variable] ? std::round(point[variable]) : 0);
  problem_->complete(start);
  // Every variable is first put where it violates nothing, so that `assign` counts from zero.
  values_.clear();
  for (const Interval range : allowed_) values_.push_back(range.clamp(0));
  cost_ = violation_ = violated_ = 0;
  for (Index variable = 0; variable < problem_->size(); ++variable)
    assign(variable, start[variable]);
  work_ += work_per_update * problem_->size();
}

double Annealer::typical_change(Random& random) {
  double total = 0;
  const auto before = std::tuple(cost_, violation_, violated_);
  for (int sample = 0; sample < typical_change_samples; ++sample) {
    move(random);
    if (std::isfinite(cost_)) total += std::abs(cost_ - std::get<0>(before));
    undo();
    std::tie(cost_, violation_, violated_) = before;
  }
  return total / typical_change_samples;
}

std::optional<Point> Annealer::search(const Point& point, double budget, Random& random,
                                      const std::atomic<bool>& stop) {
  const double start = work_;
  reset(point);
  if (!std::isfinite(cost_ + violation_)) return std::nullopt;
  const double hottest = first_temperature_share * typical_change(random);
  std::optional<Point> best;
  double best_cost = infinity;
  while (work_ < start + budget && !stop) {
    const auto [cost, violation, violated] = std::tuple(cost_, violation_, violated_);
    move(random);
    const double temperature = hottest * std::pow(last_temperature_share / first_temperature_share,
                                                  (work_ - start) / budget);
    const double luck = -std::log1p(-random.uniform());
    const bool kept = violated == 0 ? violated_ == 0 && cost_ - cost <= luck * temperature
                                    : violation_ - violation <= luck * violation_temperature;
    if (!kept || !std::isfinite(cost_ + violation_)) {
      undo();
      std::tie(cost_, violation_, violated_) = std::tuple(cost, violation, violated);
    }
    if (violated_ > 0 || cost_ >= best_cost) continue;
    best_cost = cost_;
    best.emplace(values_.begin(), values_.begin() + problem_->originals);
  }
  return best;
}

}  // namespace tourney::workers::minlp
