#pragma once

#include <string_view>

#include "workers/requests/requests.hpp"

namespace tourney::workers {

/// Carries out a request and returns its answer, as workers/requests/requests.hpp lists them for
/// `verb`. Throws InputError if the input is at fault, and std::invalid_argument for an unknown
/// verb.
Json answer(std::string_view verb, const Json& request);

}  // namespace tourney::workers
