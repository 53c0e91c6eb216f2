#include "workers/minlp/solvers/spatial/cuts/choice_bounds.hpp"

#include <algorithm>
#include <cmath>
#include <set>

// The convex hull of a disjunction (Balas, 1979), projected onto one variable or constraint and the
// binaries. It is much tighter than the big M of each alternative alone (Trespalacios and
// Grossmann, 2015).

namespace tourney::workers::minlp {
namespace {

/// More alternatives would give dense cuts.
constexpr std::size_t max_alternatives = 100;
/// The bounds may have this many steps in all. Each is read in about this many microseconds.
constexpr std::size_t max_choice_entries = 300'000;
constexpr double work_per_choice_entry = 0.004;
/// A larger step would be a big M, and a smaller one is noise.
constexpr double max_choice_step = 1e6;
constexpr double min_choice_step = 1e-5;

}  // namespace

ChoiceBoundSeparator::ChoiceBoundSeparator(const Reformulation& problem,
                                           const Implications& implications, const Box& root)
    : problem_(problem) {
  for (Index variable = problem.originals; variable < problem.objective && !implications.empty();
       ++variable) {
    const Definition& sum = problem.definitions[variable];
    if (sum.operation != Operation::sum || sum.constant != 0 || root[variable].upper != 1 ||
        sum.terms.size() > max_alternatives)
      continue;
    std::vector<Index> binaries;
    for (const auto& [binary, coefficient] : sum.terms) {
      if (coefficient == 1 && binary < problem.originals && problem.integer[binary] &&
          Interval{0, 1}.contains(root[binary]))
        binaries.push_back(binary);
    }
    if (binaries.size() == sum.terms.size() && entries_ < max_choice_entries)
      add_choice(std::move(binaries), root[variable].lower == 1, implications, root);
  }
}

void ChoiceBoundSeparator::add_choice(std::vector<Index> binaries, bool exactly_one,
                                      const Implications& implications, const Box& root) {
  std::set<Index> affected;
  for (const Index binary : binaries) {
    for (const Implication& implication : implications[binary])
      affected.insert(implication.variable);
  }
  for (const Index binary : binaries) affected.erase(binary);
  entries_ += affected.size() * binaries.size();
  Choice choice{std::move(binaries), {}};
  for (const Index variable : affected) {
    for (const double sign : {1.0, -1.0}) {
      ChoiceBound bound{{variable, sign}, exactly_one ? infinity : -infinity, {}};
      for (const Index binary : choice.binaries) {
        const auto least_if = [&](std::size_t value) {
          return (sign * range_given(implications[binary], value, variable, root)).lower;
        };
        bound.steps.push_back({binary, least_if(1)});
        // If one is always chosen, any constant serves, and the least gives the fewest steps.
        bound.if_none = exactly_one ? std::min(bound.if_none, least_if(1))
                                    : std::max(bound.if_none, least_if(0));
      }
      for (Term& step : bound.steps) step.coefficient = add_down(step.coefficient, -bound.if_none);
      std::erase_if(bound.steps, [](const Term& step) {
        return step.coefficient >= 0 && step.coefficient < min_choice_step;
      });
      if (std::isfinite(bound.if_none) && bound.steps.size() > 1 &&
          std::ranges::all_of(bound.steps, [](const Term& step) {
            return std::abs(step.coefficient) < max_choice_step;
          })) {
        choice.bounds.push_back(std::move(bound));
      }
    }
  }
  if (!choice.bounds.empty()) choices_.push_back(std::move(choice));
}

double ChoiceBoundSeparator::separate(Relaxation& relaxation, const Box& box,
                                      std::vector<Inequality>& cuts) {
  const Point& point = relaxation.point();
  std::size_t read = choices_.size();
  for (const auto& [binaries, bounds] : choices_) {
    if (std::ranges::none_of(binaries,
                             [&](Index binary) { return is_fractional_binary(point[binary]); }))
      continue;
    for (const auto& [bounded, if_none, steps] : bounds) {
      double slack = bounded.coefficient * point[bounded.variable] - if_none;
      for (const auto& [binary, step] : steps) slack -= step * point[binary];
      read += steps.size();
      if (slack > -min_cut_fractionality) continue;
      Affine room = Affine::number(-if_none);
      room.add(in_columns(bounded, problem_, relaxation));
      room.add({steps}, -1);
      add_rounded_cut(std::move(room), box, cuts);
    }
  }
  return work_per_choice_entry * static_cast<double>(read);
}

}  // namespace tourney::workers::minlp
