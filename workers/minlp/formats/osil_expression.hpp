#pragma once

#include "workers/minlp/formats/osil_document.hpp"
#include "workers/minlp/model/model.hpp"

// The nonlinear expressions and quadratic terms of an OSiL file.

namespace tourney::workers::minlp {

/// Reads the expression that `top` starts into the model's graph, without recursion. An operator
/// that we do not know is opaque, and the model says so in `unexpressed`.
NodeId read_osil_expression(const OsilDocument& document, pugi::xml_node top, Model& model);

/// Reads a <qTerm> into the model's graph, and returns its node.
NodeId read_osil_quadratic_term(const OsilDocument& document, pugi::xml_node term, Model& model);

}  // namespace tourney::workers::minlp
