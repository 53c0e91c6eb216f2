#include "workers/minlp/solvers/spatial/reformulation/auxiliaries.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "workers/problem/solve_context.hpp"

// Common sub-expressions are found by hash consing: a definition is looked up before it gets a new
// variable. Operands always come before their users, so one pass forwards evaluates a
// reformulation, and one pass backwards finds what is in use.

namespace tourney::workers::minlp {
namespace {

/// The multiplier is 2^64 over the golden ratio, as in Fibonacci hashing. The rotation brings the
/// well-mixed high bits down.
constexpr std::uint64_t hash_multiplier = 0x9E3779B97F4A7C15;
constexpr int hash_rotation = 23;

std::uint64_t hash_of(const Definition& definition) {
  auto hash = static_cast<std::uint64_t>(definition.operation);
  // Adding zero turns -0 into 0, so that equal numbers have equal bits.
  const auto mix = [&](double part) {
    hash = std::rotl((hash ^ std::bit_cast<std::uint64_t>(part + 0.0)) * hash_multiplier,
                     hash_rotation);
  };
  mix(definition.constant);
  mix(definition.curve.exponent);
  for (const Term& term : definition.terms) {
    mix(term.variable);
    mix(term.coefficient);
  }
  return hash;
}

bool same_definition(const Definition& a, const Definition& b) {
  return a.operation == b.operation && a.constant == b.constant && a.curve == b.curve &&
         std::ranges::equal(a.terms, b.terms, [](const Term& s, const Term& t) {
           return s.variable == t.variable && s.coefficient == t.coefficient;
         });
}

bool takes_whole_values(const Definition& definition, const std::vector<bool>& integer) {
  const auto is_whole = [](double number) { return number == std::floor(number); };
  if (definition.operation == Operation::quotient) return false;
  const Curve& curve = definition.curve;
  if (definition.operation == Operation::curve &&
      !(curve.is_power() && curve.exponent > 0 && is_whole(curve.exponent))) {
    return false;
  }
  return is_whole(definition.constant) &&
         std::ranges::all_of(definition.terms, [&](const Term& term) {
           return integer[term.variable] && is_whole(term.coefficient);
         });
}

void require_finite(const std::vector<Term>& terms, double constant) {
  if (!std::isfinite(constant) || !std::ranges::all_of(terms, [](const Term& term) {
        return std::isfinite(term.coefficient);
      })) {
    throw Unsupported("a coefficient is undefined or too large");
  }
}

}  // namespace

Auxiliaries::Auxiliaries(const Model& model, const Box& box, const std::atomic<bool>& stop)
    : stop_(stop) {
  made_.originals = static_cast<Index>(model.variables.size());
  made_.definitions.resize(made_.originals);
  made_.box.resize(made_.originals);
  for (Index variable = 0; variable < made_.originals; ++variable) {
    made_.integer.push_back(model.variables[variable].integer);
    narrow(variable, box[variable]);
  }
}

Index Auxiliaries::sum(const Affine& sum) {
  if (sum.single() && sum.terms.front().coefficient == 1) return sum.terms.front().variable;
  return share({Operation::sum, sum.terms, sum.constant, {}});
}

Index Auxiliaries::product(Index left, Index right) {
  return share(
      {Operation::product, {{std::min(left, right), 1}, {std::max(left, right), 1}}, 0, {}});
}

Index Auxiliaries::quotient(Index top, Index bottom) {
  return share({Operation::quotient, {{top, 1}, {bottom, 1}}, 0, {}});
}

Index Auxiliaries::curve(const Curve& curve, Index operand) {
  if (!curve.domain().contains(bounds(operand))) {
    restrict(Affine::of(operand), curve.domain(), curve.domain());
  }
  return share({Operation::curve, {{operand, 1}}, 0, curve});
}

void Auxiliaries::restrict(const Affine& body, Interval range, Interval locked, bool implied) {
  require_finite(body.terms, body.constant);
  // Multiples of a variable, and sums that differ by their sign or constant, share a variable.
  const double first = body.terms.empty() ? 1 : body.terms.front().coefficient;
  const double factor = body.terms.size() == 1 ? first : std::copysign(1.0, first);
  const Index variable =
      body.terms.size() == 1 ? body.terms.front().variable : sum(factor * Affine{body.terms});
  const auto moved = [&](Interval ends) { return (ends - Interval::of(body.constant)) / factor; };
  made_.restrictions.push_back({variable, moved(range), moved(locked), implied});
  narrow(variable, moved(range));
}

std::vector<bool> Auxiliaries::in_use(const Affine& objective) const {
  std::vector<bool> used(made_.size());
  for (const Term& term : objective.terms) used[term.variable] = true;
  for (const Restriction& restriction : made_.restrictions) used[restriction.variable] = true;
  for (Index variable = made_.size(); variable-- > made_.originals;) {
    if (!used[variable]) continue;
    for (const Term& term : made_.definitions[variable].terms) used[term.variable] = true;
  }
  return used;
}

void Auxiliaries::narrow(Index variable, Interval range) {
  Interval& known = made_.box[variable];
  const Interval narrowed =
      intersect(known, made_.integer[variable] ? round_inwards(range) : range);
  if (!narrowed.empty() && narrowed.lower < infinity && narrowed.upper > -infinity) {
    known = narrowed;
  } else if (!empty_within_tolerance(narrowed)) {
    contradictory_ = true;
  } else {
    known = {narrowed.upper, narrowed.lower};
  }
}

Index Auxiliaries::share(Definition definition) {
  throw_if_stopped(stop_);
  const std::uint64_t hash = hash_of(definition);
  for (auto [entry, end] = by_hash_.equal_range(hash); entry != end; ++entry) {
    if (same_definition(made_.definitions[entry->second], definition)) return entry->second;
  }
  by_hash_.emplace(hash, made_.size());
  return append(std::move(definition));
}

Index Auxiliaries::append(Definition definition) {
  require_finite(definition.terms, definition.constant);
  const Interval image = definition.image(made_.box);
  made_.integer.push_back(takes_whole_values(definition, made_.integer));
  made_.definitions.push_back(std::move(definition));
  made_.box.emplace_back();
  narrow(made_.size() - 1, image);
  return made_.size() - 1;
}

Reformulation Auxiliaries::finish(const Affine& objective) && {
  const Index last = append({Operation::sum, objective.terms, objective.constant, {}});
  std::vector<bool> used = in_use(objective);
  used[last] = true;

  Reformulation kept{.originals = made_.originals, .restrictions = std::move(made_.restrictions)};
  std::vector<Index> renumbered(made_.size());
  for (Index variable = 0; variable <= last; ++variable) {
    if (!used[variable] && !original(variable)) continue;
    renumbered[variable] = kept.size();
    Definition& definition = kept.definitions.emplace_back(std::move(made_.definitions[variable]));
    for (Term& term : definition.terms) term.variable = renumbered[term.variable];
    kept.box.push_back(made_.box[variable]);
    kept.integer.push_back(made_.integer[variable]);
  }
  for (Restriction& restriction : kept.restrictions) {
    restriction.variable = renumbered[restriction.variable];
  }
  kept.objective = renumbered[last];
  kept.units.assign(kept.originals, 1);
  if (contradictory_) kept.box[kept.objective] = Interval::nothing();
  return kept;
}

}  // namespace tourney::workers::minlp
