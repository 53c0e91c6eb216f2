#pragma once

#include <string_view>

#include "workers/requests/requests.hpp"

namespace tourney::workers {

/// Does what workers/requests/requests.hpp lists for `verb`.
Json answer(std::string_view verb, const Json& request);

}  // namespace tourney::workers
