#include "workers/minlp/solvers/spatial/heuristics/remainder.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::workers::minlp {
namespace {

/// A variable with a smaller relative width is held fixed, as a barrier needs an interior.
constexpr double min_free_width = 1e-10;
/// A problem with denser derivatives would take too much memory and time, and is not solved.
constexpr std::size_t max_derivative_entries = 5'000'000;
/// These estimate microseconds: for finding a problem too dense, and otherwise for each variable
/// and each entry of the Hessian.
constexpr double too_dense_work = 1e5;
constexpr double remainder_work_per_entry = 0.4;

}  // namespace

Remainder remainder_in(const Reformulation& problem, Box box, const std::atomic<bool>& stop) {
  Remainder left;
  left.curved.resize(problem.size());
  std::vector<bool> varies(problem.size());
  for (Index variable = 0; variable < problem.size(); ++variable) {
    const Definition& definition = problem.definitions[variable];
    if (variable < problem.originals) {
      varies[variable] =
          !(box[variable].width() <= min_free_width * (1 + std::abs(box[variable].clamp(0))));
      if (varies[variable]) left.inputs.push_back(variable);
      continue;
    }
    const Interval image = definition.image(box);
    box[variable] = image.empty() ? Interval{} : image;
    const auto any_operand = [&](const std::vector<bool>& is) {
      return std::ranges::any_of(definition.terms,
                                 [&](const Term& term) { return is[term.variable]; });
    };
    varies[variable] = box[variable].width() > 0 && any_operand(varies);
    const bool bends = definition.nonlinear() && varies[definition.right()] &&
                       (definition.operation != Operation::product || varies[definition.left()]);
    left.curved[variable] = varies[variable] && (bends || any_operand(left.curved));
  }
  for (const auto& [variable, range, locked, implied] : problem.restrictions) {
    if (implied || !varies[variable] || range.contains(box[variable])) continue;
    left.outputs.push_back(variable);
    left.ranges.push_back(range.fixed() ? Interval::of(range.middle()) : range);
  }
  left.outputs.push_back(problem.objective);
  left.work = remainder_work_per_entry * problem.size();
  if (left.inputs.empty()) return left;
  left.derivatives =
      Derivatives::of(problem, left.inputs, left.outputs, max_derivative_entries, stop);
  left.work += left.derivatives
                   ? remainder_work_per_entry *
                         static_cast<double>(left.derivatives->hessian_entries().size())
                   : too_dense_work;
  return left;
}

}  // namespace tourney::workers::minlp
