#pragma once

#include <optional>
#include <vector>

#include "workers/minlp/formats/nl_scanner.hpp"
#include "workers/minlp/model/model.hpp"

namespace tourney::workers::minlp {

/// How an .nl file spells an operator.
struct NlOperator {
  std::int64_t code = 0;
  /// Whether the number of operands follows the code.
  bool listed = false;
};

/// Nothing if the format lacks that operator.
std::optional<NlOperator> nl_operator(Operator op, std::size_t operands);

/// The node for one of the model's variables or a defined one; `index` must be in range.
NodeId variable_node(const NlScanner& scanner, std::uint32_t index,
                     const std::vector<std::optional<NodeId>>& defined, Model& model);

/// Reads one expression, in prefix order, into the model's graph. It does not recurse, so nesting
/// has no limit. `defined` are the defined variables read so far, which are numbered after the
/// model's own.
NodeId read_nl_expression(NlScanner& scanner, const std::vector<std::optional<NodeId>>& defined,
                          Model& model);

}  // namespace tourney::workers::minlp
