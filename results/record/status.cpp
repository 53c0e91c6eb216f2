#include "results/record/status.hpp"

#include <algorithm>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"

namespace tourney::results {

const std::vector<std::string>& status_names() {
  static const std::vector<std::string> names{"optimal", "feasible", "infeasible", "unbounded",
                                              "timeout", "memout",   "capped",     "unsupported",
                                              "failed",  "wrong"};
  return names;
}

const std::string& name_of(Status status) {
  return status_names()[static_cast<std::size_t>(status)];
}

Status parse_status(std::string_view name) {
  const auto found = std::ranges::find(status_names(), lower_case(name));
  if (found == status_names().end()) throw InputError(unknown_word("status", name, status_names()));
  return static_cast<Status>(found - status_names().begin());
}

}  // namespace tourney::results
