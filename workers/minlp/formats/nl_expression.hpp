#pragma once

#include <optional>
#include <vector>

#include "workers/minlp/formats/nl_scanner.hpp"
#include "workers/minlp/model/model.hpp"

// The expressions of an .nl file, and the codes of their operators.

namespace tourney::workers::minlp {

/// Says how an .nl file spells an operator.
struct NlOperator {
  std::int64_t code = 0;
  /// It is true if the number of operands follows the code.
  bool listed = false;
};

/// Returns the spelling of an operator with this many operands, or nothing if the format lacks it.
std::optional<NlOperator> nl_operator(Operator op, std::size_t operands);

/// Returns the node for one of the model's variables or a defined one; `index` must be in range.
/// Throws InputError if a defined variable has not been read yet.
NodeId variable_node(const NlScanner& scanner, std::uint32_t index,
                     const std::vector<std::optional<NodeId>>& defined, Model& model);

/// Reads one expression, in prefix order, into the model's graph. It does not recurse, so nesting
/// has no limit. `defined` are the defined variables read so far, which are numbered after the
/// model's own.
NodeId read_nl_expression(NlScanner& scanner, const std::vector<std::optional<NodeId>>& defined,
                          Model& model);

}  // namespace tourney::workers::minlp
