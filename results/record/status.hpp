#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "results/namespace.hpp"

namespace tourney::results {

enum class Status : std::uint8_t {
  optimal,   ///< The gap closed within the time limit.
  feasible,  ///< Ended by itself with a solution and an open gap.
  infeasible,
  unbounded,
  timeout,
  memout,
  capped,  ///< Stopped to save time.
  unsupported,
  failed,  ///< Crashed, or ended with nothing.
  wrong,   ///< Refuted.
};

const std::vector<std::string>& status_names();
const std::string& name_of(Status status);
/// Throws InputError for an unknown name.
Status parse_status(std::string_view name);

inline bool is_solved(Status status) {
  return status == Status::optimal || status == Status::infeasible || status == Status::unbounded;
}

}  // namespace tourney::results
