#pragma once

#include "workers/family/problem.hpp"

namespace tourney::minlp {

ProblemFamily family();

}  // namespace tourney::minlp
