#include "workers/minlp/formats/osil_expression.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <numbers>
#include <optional>
#include <span>

#include "base/text/words.hpp"
#include "workers/minlp/formats/derived_functions.hpp"
#include "workers/minlp/formats/input_limits.hpp"

namespace tourney::workers::minlp {
namespace {

using OsilOperands = std::span<const NodeId>;

NodeId osil_product(ExpressionGraph& graph, OsilOperands factors) {
  if (factors.empty()) return graph.constant(1);
  NodeId product = factors[0];
  for (const NodeId factor : factors.subspan(1)) {
    product = combined(graph, Operator::product, product, factor);
  }
  return product;
}

/// The first operand is the argument, the second the base.
NodeId osil_logarithm(ExpressionGraph& graph, OsilOperands operands) {
  const NodeId of_argument = graph.apply(Operator::log, operands.first(1));
  return combined(graph, Operator::quotient, of_argument,
                  graph.apply(Operator::log, operands.last(1)));
}

struct OsilOperator {
  std::size_t min_count;
  std::size_t max_count;
  Operator op;
  /// Takes the place of `op` for a function that the model expresses through others.
  Expansion expand = nullptr;
};

const std::map<std::string_view, OsilOperator>& osil_operators() {
  using O = Operator;
  constexpr std::size_t many = largest_model_text;
  static const std::map<std::string_view, OsilOperator> by_name{
      {"sum", {0, many, O::sum}},
      {"product", {0, many, O::product, osil_product}},
      {"min", {1, many, O::minimum}},
      {"max", {1, many, O::maximum}},
      {"plus", {2, 2, O::sum}},
      {"minus", {2, 2, O::difference}},
      {"times", {2, 2, O::product}},
      {"divide", {2, 2, O::quotient}},
      {"power", {2, 2, O::power}},
      {"signpower", {2, 2, O::power, expand_signed_power}},
      {"log", {2, 2, O::log, osil_logarithm}},
      {"negate", {1, 1, O::negation}},
      {"square", {1, 1, O::power, expand_square}},
      {"sqrt", {1, 1, O::sqrt}},
      {"squareRoot", {1, 1, O::sqrt}},
      {"abs", {1, 1, O::abs}},
      {"floor", {1, 1, O::floor}},
      {"ceiling", {1, 1, O::ceil}},
      {"exp", {1, 1, O::exp}},
      {"ln", {1, 1, O::log}},
      {"log10", {1, 1, O::log10}},
      {"sin", {1, 1, O::sin}},
      {"cos", {1, 1, O::cos}},
      {"tan", {1, 1, O::tan}},
      {"arcsin", {1, 1, O::asin}},
      {"arccos", {1, 1, O::acos}},
      {"arctan", {1, 1, O::atan}},
      {"sinh", {1, 1, O::sinh}},
      {"cosh", {1, 1, O::cosh}},
      {"tanh", {1, 1, O::tanh}},
      {"erf", {1, 1, O::erf}},
      {"gammaFn", {1, 1, O::gamma}}};
  return by_name;
}

NodeId osil_variable(const OsilDocument& document, pugi::xml_node element, const char* attribute,
                     Model& model) {
  return model.graph.variable(
      static_cast<std::uint32_t>(document.whole(element, attribute, 0, model.variables.size())));
}

NodeId with_coefficient(const OsilDocument& document, pugi::xml_node element, NodeId node,
                        ExpressionGraph& graph) {
  const double coefficient = document.number(element, "coef", 1);
  if (coefficient == 1) return node;
  return combined(graph, Operator::product, graph.constant(coefficient), node);
}

std::optional<NodeId> osil_leaf(const OsilDocument& document, pugi::xml_node element,
                                Model& model) {
  const std::string_view name = local_name(element);
  if (name == "variable") {
    document.expect(element, name, {"idx", "coef"});
    const NodeId variable = osil_variable(document, element, "idx", model);
    return with_coefficient(document, element, variable, model.graph);
  }
  if (name == "number") {
    document.expect(element, name, {"value", "type", "id"});
    return model.graph.constant(document.number(element, "value"));
  }
  if (name == "PI") return model.graph.constant(std::numbers::pi);
  if (name == "E") return model.graph.constant(std::numbers::e);
  return std::nullopt;
}

NodeId osil_node(const OsilDocument& document, pugi::xml_node element, OsilOperands operands,
                 Model& model) {
  if (element.type() != pugi::node_element) document.fail(element, "expected an element here");
  if (const auto leaf = osil_leaf(document, element, model)) {
    if (!operands.empty()) document.fail(element, "it takes no operands");
    return *leaf;
  }
  const auto found = osil_operators().find(local_name(element));
  if (found == osil_operators().end()) {
    model.unexpressed =
        fmt::format("the operator <{}>", local_name(element).substr(0, max_shown_name));
    return model.graph.apply(Operator::opaque, operands);
  }
  const OsilOperator& known = found->second;
  document.expect(element, found->first, {});
  if (operands.size() < known.min_count || operands.size() > known.max_count) {
    document.fail(element, fmt::format("it takes {}, not {}", counted(known.min_count, "operand"),
                                       operands.size()));
  }
  return known.expand != nullptr ? known.expand(model.graph, operands)
                                 : model.graph.apply(known.op, operands);
}

}  // namespace

NodeId read_osil_expression(const OsilDocument& document, pugi::xml_node top, Model& model) {
  std::vector<NodeId> finished;
  // Each open element has an entry, which says where its operands start among the finished nodes.
  std::vector<std::size_t> open;
  for (pugi::xml_node element = top;; element = element.next_sibling()) {
    for (open.push_back(finished.size()); element.first_child(); open.push_back(finished.size())) {
      if (open.size() > deepest_nesting) {
        document.fail(element, fmt::format("nested deeper than the limit of {}", deepest_nesting));
      }
      element = element.first_child();
    }
    for (;; element = element.parent()) {
      const NodeId node =
          osil_node(document, element, std::span(finished).subspan(open.back()), model);
      if (element == top) return node;
      finished.resize(open.back());
      finished.push_back(node);
      open.pop_back();
      if (element.next_sibling()) break;
    }
  }
}

NodeId read_osil_quadratic_term(const OsilDocument& document, pugi::xml_node term, Model& model) {
  ExpressionGraph& graph = model.graph;
  const NodeId first = osil_variable(document, term, "idxOne", model);
  const NodeId product = document.number(term, "idxOne") == document.number(term, "idxTwo")
                             ? expand_square(graph, std::array{first})
                             : combined(graph, Operator::product, first,
                                        osil_variable(document, term, "idxTwo", model));
  return combined(graph, Operator::product, graph.constant(document.number(term, "coef", 1)),
                  product);
}

}  // namespace tourney::workers::minlp
