#include "workers/minlp/formats/nl_expression.hpp"

#include <fmt/format.h>

#include <map>
#include <span>

#include "base/text/input_error.hpp"
#include "workers/minlp/formats/derived_functions.hpp"

namespace tourney::workers::minlp {
namespace {

/// This stands for the number of operands where the file gives that number.
constexpr std::uint32_t listed = 0;
/// A piecewise-linear term has two operands for each slope that it declares.
constexpr std::int64_t piecewise_code = 64;
/// These codes span the operators div, precision, round and trunc.
constexpr std::int64_t first_rounding_code = 55;
constexpr std::int64_t last_rounding_code = 58;
/// AMPL added the operators from this one on in 2026, so most solvers cannot read them.
constexpr std::int64_t first_recent_code = 79;

struct Signature {
  Operator op;
  std::uint32_t operands;
  /// Takes the place of `op` for a function that the model expresses through others.
  Expansion expand = nullptr;
};

/// Returns the operators by their codes in the format.
const std::map<std::int64_t, Signature>& signatures() {
  using O = Operator;
  static const std::map<std::int64_t, Signature> by_code{{0, {O::sum, 2}},
                                                         {1, {O::difference, 2}},
                                                         {2, {O::product, 2}},
                                                         {3, {O::quotient, 2}},
                                                         {4, {O::remainder, 2}},
                                                         {5, {O::power, 2}},
                                                         {6, {O::surplus, 2}},
                                                         {11, {O::minimum, listed}},
                                                         {12, {O::maximum, listed}},
                                                         {13, {O::floor, 1}},
                                                         {14, {O::ceil, 1}},
                                                         {15, {O::abs, 1}},
                                                         {16, {O::negation, 1}},
                                                         {20, {O::any, 2}},
                                                         {21, {O::all, 2}},
                                                         {22, {O::less, 2}},
                                                         {23, {O::less_equal, 2}},
                                                         {24, {O::equal, 2}},
                                                         {28, {O::greater_equal, 2}},
                                                         {29, {O::greater, 2}},
                                                         {30, {O::unequal, 2}},
                                                         {34, {O::logical_not, 1}},
                                                         {35, {O::choice, 3}},
                                                         {37, {O::tanh, 1}},
                                                         {38, {O::tan, 1}},
                                                         {39, {O::sqrt, 1}},
                                                         {40, {O::sinh, 1}},
                                                         {41, {O::sin, 1}},
                                                         {42, {O::log10, 1}},
                                                         {43, {O::log, 1}},
                                                         {44, {O::exp, 1}},
                                                         {45, {O::cosh, 1}},
                                                         {46, {O::cos, 1}},
                                                         {47, {O::atanh, 1}},
                                                         {48, {O::atan2, 2}},
                                                         {49, {O::atan, 1}},
                                                         {50, {O::asinh, 1}},
                                                         {51, {O::asin, 1}},
                                                         {52, {O::acosh, 1}},
                                                         {53, {O::acos, 1}},
                                                         {54, {O::sum, listed}},
                                                         {55, {O::whole_quotient, 2}},
                                                         {56, {O::opaque, 2}},
                                                         {57, {O::round, 2}},
                                                         {58, {O::trunc, 2}},
                                                         {59, {O::opaque, listed}},
                                                         {60, {O::opaque, listed}},
                                                         {61, {O::opaque, listed}},
                                                         {62, {O::opaque, 2}},
                                                         {63, {O::opaque, 2}},
                                                         {64, {O::opaque, listed}},
                                                         {65, {O::opaque, 3}},
                                                         {66, {O::opaque, 2}},
                                                         {67, {O::opaque, 2}},
                                                         {68, {O::opaque, 2}},
                                                         {69, {O::opaque, 2}},
                                                         {70, {O::all, listed}},
                                                         {71, {O::any, listed}},
                                                         {72, {O::choice, 3}},
                                                         {73, {O::opaque, 2}},
                                                         {74, {O::opaque, listed}},
                                                         {75, {O::opaque, listed}},
                                                         {76, {O::power, 2}},
                                                         {77, {O::power, 1, expand_square}},
                                                         {78, {O::power, 2}},
                                                         {79, {O::quotient, 1, expand_logistic}},
                                                         {80, {O::power, 2, expand_signed_power}}};
  return by_code;
}

/// Holds an operator that waits for its operands, which start at `first` among the finished nodes.
struct Pending {
  Signature signature;
  std::size_t first;
};

Signature read_operator(NlScanner& scanner, Model& model) {
  const std::int64_t code = scanner.integer();
  const auto found = signatures().find(code);
  if (found == signatures().end()) scanner.fail(fmt::format("unknown operator o{}", code));
  Signature signature = found->second;
  if (signature.operands == listed) {
    signature.operands = scanner.count(scanner.first_integer()) * (code == piecewise_code ? 2 : 1);
    if (signature.operands == 0 && signature.op != Operator::sum) {
      scanner.fail(fmt::format("operator o{} has no operands", code));
    }
  }
  if (signature.op == Operator::opaque) model.unexpressed = fmt::format("the operator o{}", code);
  if (code >= first_recent_code) model.needs_rewriting = true;
  if (code >= first_rounding_code && code <= last_rounding_code) model.has_rounding = true;
  return signature;
}

}  // namespace

std::optional<NlOperator> nl_operator(Operator op, std::size_t operands) {
  if (op == Operator::opaque) return std::nullopt;
  for (const auto& [code, signature] : signatures()) {
    if (signature.expand != nullptr) continue;
    if (signature.op == op && (signature.operands == operands || signature.operands == listed)) {
      return NlOperator{code, signature.operands == listed};
    }
  }
  return std::nullopt;
}

NodeId variable_node(const NlScanner& scanner, std::uint32_t index,
                     const std::vector<std::optional<NodeId>>& defined, Model& model) {
  const std::size_t own = model.variables.size();
  if (index < own) return model.graph.variable(index);
  const std::optional<NodeId> node = defined[index - own];
  if (!node) scanner.fail(fmt::format("defined variable {} is used before its V segment", index));
  return *node;
}

NodeId read_nl_expression(NlScanner& scanner, const std::vector<std::optional<NodeId>>& defined,
                          Model& model) {
  std::vector<Pending> pending;
  std::vector<NodeId> finished;
  do {
    const char kind = scanner.letter();
    if (kind == 'o') {
      pending.push_back({read_operator(scanner, model), finished.size()});
    } else if (kind == 'v') {
      const std::uint32_t index =
          scanner.index(scanner.integer(), model.variables.size() + defined.size(), "variable");
      finished.push_back(variable_node(scanner, index, defined, model));
    } else if (kind == 'n' || kind == 's' || kind == 'l') {
      finished.push_back(model.graph.constant(scanner.constant(kind)));
    } else if (kind == 'f') {
      scanner.integer();
      pending.push_back({{Operator::opaque, scanner.count(scanner.integer())}, finished.size()});
      model.unexpressed = "imported functions";
    } else if (kind == 'h') {
      scanner.skip_string();
      finished.push_back(model.graph.apply(Operator::opaque, {}));
    } else {
      scanner.fail(
          fmt::format("expected an operator, variable or number, not {}", excerpt({&kind, 1})));
    }
    while (!pending.empty() &&
           finished.size() == pending.back().first + pending.back().signature.operands) {
      const auto [signature, first] = pending.back();
      pending.pop_back();
      const auto operands = std::span(finished).subspan(first);
      const NodeId node = signature.expand != nullptr ? signature.expand(model.graph, operands)
                                                      : model.graph.apply(signature.op, operands);
      finished.resize(first);
      finished.push_back(node);
    }
  } while (!pending.empty());
  return finished.back();
}

}  // namespace tourney::workers::minlp
