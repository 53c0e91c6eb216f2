#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

#include "workers/minlp/formats/mod_lexer.hpp"
#include "workers/minlp/model/expression.hpp"

// The expressions of scalar AMPL.

namespace tourney::workers::minlp {

/// Says what a declared name stands for. An objective or a constraint has no member set.
struct ModName {
  std::optional<std::uint32_t> variable = {};
  /// A defined variable has a definition, and so does a parameter that has a value.
  std::optional<NodeId> definition = {};
  bool parameter = false;
};

using ModNames = std::unordered_map<std::string_view, ModName>;

/// Reads an arithmetic expression into `graph`, without recursion, up to the first token that
/// cannot continue it. A part with no variable becomes one constant. An infinite constant is
/// allowed only as the entire expression, as in a bound.
NodeId read_mod_expression(ModLexer& lexer, const ModNames& names, ExpressionGraph& graph);

}  // namespace tourney::workers::minlp
