#include "workers/minlp/solvers/spatial/reformulation/derivatives.hpp"

#include <algorithm>
#include <unordered_map>

// Differentiates by the chain rule along the definitions. Sparse gradients are carried forwards.
// For the Hessian, the weights of the outputs are carried backwards as adjoints, and each nonlinear
// operator adds its second derivatives times the outer products of its operands' gradients.

namespace tourney::workers::minlp {
namespace {

/// Calls `visit(a, b, derivative)` for each ordered pair of operands with a second derivative.
template <class Visit>
void visit_second_derivatives(const Definition& definition, const Point& point,
                              const Visit& visit) {
  if (!definition.nonlinear()) return;
  const Index left = definition.left();
  const Index right = definition.right();
  if (definition.operation == Operation::curve) {
    return visit(left, left, definition.curve.second_derivative(point[left]));
  }
  const bool quotient = definition.operation == Operation::quotient;
  const double mixed = quotient ? -1 / (point[right] * point[right]) : 1;
  visit(left, right, mixed);
  visit(right, left, mixed);
  if (quotient) visit(right, right, -2 * mixed * definition.value(point));
}

}  // namespace

std::optional<Derivatives> Derivatives::of(const Reformulation& problem,
                                           std::span<const Index> inputs,
                                           std::span<const Index> outputs, std::size_t max_entries,
                                           const std::atomic<bool>& stop) {
  Derivatives made(problem);
  for (int index = 0; index < std::ssize(inputs); ++index) {
    made.support_[inputs[index]] = {index};
    made.gradient_[inputs[index]] = {1};
  }
  made.dense_.resize(inputs.size());
  std::vector<bool> needed(problem.size());
  for (const Index output : outputs) needed[output] = true;
  for (Index auxiliary = problem.size(); auxiliary-- > problem.originals;) {
    if (!needed[auxiliary]) continue;
    for (const Term& term : problem.definitions[auxiliary].terms) needed[term.variable] = true;
  }

  const Point anywhere(problem.size(), 1);
  std::size_t size = 0;
  for (Index auxiliary = problem.originals; auxiliary < problem.size(); ++auxiliary) {
    if (!needed[auxiliary]) continue;
    throw_if_stopped(stop);
    std::vector<int>& support = made.support_[auxiliary];
    for (const Term& term : problem.definitions[auxiliary].terms) {
      const std::vector<int>& part = made.support_[term.variable];
      size += part.size();
      if (size > max_entries) return std::nullopt;
      support.insert(support.end(), part.begin(), part.end());
    }
    visit_second_derivatives(problem.definitions[auxiliary], anywhere,
                             [&](Index a, Index b, double) {
                               size += made.support_[a].size() * made.support_[b].size() / 2;
                             });
    if (size > max_entries) return std::nullopt;
    std::ranges::sort(support);
    support.erase(std::unique(support.begin(), support.end()), support.end());
    made.gradient_[auxiliary].resize(support.size());
    if (!support.empty()) made.varying_.push_back(auxiliary);
  }

  std::unordered_map<std::size_t, std::uint32_t> entry_of;
  for (auto auxiliary = made.varying_.rbegin(); auxiliary != made.varying_.rend(); ++auxiliary) {
    visit_second_derivatives(
        problem.definitions[*auxiliary], anywhere, [&](Index a, Index b, double) {
          for (const int row : made.support_[a]) {
            throw_if_stopped(stop);
            for (const int column : made.support_[b]) {
              if (column > row) break;
              const auto [slot, fresh] =
                  entry_of.emplace(row * inputs.size() + column, entry_of.size());
              if (fresh) made.entries_.emplace_back(row, column);
              made.entry_of_product_.push_back(slot->second);
            }
          }
        });
  }
  return made;
}

void Derivatives::differentiate(const Point& point) {
  for (const Index auxiliary : varying_) {
    const Definition& definition = problem_->definitions[auxiliary];
    for (std::size_t index = 0; index < definition.terms.size(); ++index) {
      const Index operand = definition.terms[index].variable;
      const double partial = definition.partial(index, point);
      for (std::size_t entry = 0; entry < support_[operand].size(); ++entry) {
        dense_[support_[operand][entry]] += partial * gradient_[operand][entry];
      }
    }
    for (std::size_t entry = 0; entry < support_[auxiliary].size(); ++entry) {
      gradient_[auxiliary][entry] = std::exchange(dense_[support_[auxiliary][entry]], 0);
    }
  }
}

void Derivatives::hessian(const Point& point, std::vector<double> weights,
                          std::span<double> entries) const {
  std::ranges::fill(entries, 0);
  const std::uint32_t* slot = entry_of_product_.data();
  for (auto auxiliary = varying_.rbegin(); auxiliary != varying_.rend(); ++auxiliary) {
    const Definition& definition = problem_->definitions[*auxiliary];
    const double weight = weights[*auxiliary];
    for (std::size_t index = 0; weight != 0 && index < definition.terms.size(); ++index) {
      weights[definition.terms[index].variable] += weight * definition.partial(index, point);
    }
    visit_second_derivatives(definition, point, [&](Index a, Index b, double second) {
      const double factor = weight == 0 ? 0 : weight * second;
      for (std::size_t i = 0; i < support_[a].size(); ++i) {
        for (std::size_t j = 0; j < support_[b].size() && support_[b][j] <= support_[a][i]; ++j) {
          entries[*slot++] += factor * gradient_[a][i] * gradient_[b][j];
        }
      }
    });
  }
}

}  // namespace tourney::workers::minlp
