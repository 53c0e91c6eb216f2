#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "workers/minlp/formats/mod_expression.hpp"

// The `param` statements of scalar AMPL.

namespace tourney::workers::minlp {

/// Reads the scalar parameters of an AMPL model, each of which becomes a constant.
///
/// A parameter that is declared without a value gets one further down, from a data statement or
/// from `let`. AMPL then uses the last such value everywhere, also in the constraints above it, so
/// these values are looked up ahead of the reader.
class ModParameters {
 public:
  ModParameters(ModLexer& lexer, const ModNames& names, ExpressionGraph& graph)
      : lexer_(lexer), names_(names), graph_(graph) {}

  /// Reads a declaration from after its name up to its ';', and returns what the name stands for.
  ModName read_declaration(const ModToken& name);

  /// Reads a data statement or a `let` for a declared parameter, from after its name up to its ';'.
  void read_data(const ModToken& name);
  void read_assignment(const ModToken& name);

 private:
  double read_value();
  std::optional<double> value_given_later(std::string_view name);

  ModLexer& lexer_;
  const ModNames& names_;
  ExpressionGraph& graph_;
  /// It is filled when it is first needed, as that takes a pass over the rest of the file.
  std::optional<std::unordered_map<std::string_view, double>> later_values_;
  /// The declarations of these parameters define their values, so no statement may change them.
  std::unordered_set<std::string_view> defined_;
  std::unordered_set<std::string_view> with_data_;
};

}  // namespace tourney::workers::minlp
