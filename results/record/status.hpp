#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/values/enum_names.hpp"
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

/// Why a run was capped or declined, where that decides whether it is to be done again.
enum class Cause : std::uint8_t {
  none,
  rival_solved,  ///< It was capped because another solver had solved the instance.
  budget_spent,  ///< It was capped to keep the campaign within its CPU hours.
  memory,        ///< It was declined because it would need more memory than the limit.
};

/// What came of moving a verified point to one that needs no tolerance to be feasible. That is
/// tried only for a point that contradicts something.
enum class Repair : std::uint8_t { untried, repaired, failed };

const EnumNames<Status>& status_names();
const EnumNames<Cause>& cause_names();
const EnumNames<Repair>& repair_names();

inline const std::string& name_of(Status status) { return status_names().name(status); }
/// Throws InputError for an unknown name.
inline Status parse_status(std::string_view name) { return status_names().parse(name); }

inline bool is_solved(Status status) {
  return status == Status::optimal || status == Status::infeasible || status == Status::unbounded;
}

}  // namespace tourney::results
