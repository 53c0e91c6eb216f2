#pragma once

#include <map>
#include <vector>

#include "workers/minlp/model/model.hpp"

// Special ordered sets as AMPL declares them, in .mod and .nl files alike.

namespace tourney::workers::minlp {

/// Holds the values of one of AMPL's suffixes, by variable. A variable that is left out has 0.
using Suffix = std::map<std::uint32_t, double>;

/// Variables with one value of `sosno` form a set, in the order of `ref`: an SOS1 if the value is
/// positive, an SOS2 if it is negative.
std::vector<OrderedSet> sets_from_suffixes(const Suffix& sosno, Suffix ref);

}  // namespace tourney::workers::minlp
