#pragma once

#include <string>

#include "base/tables/table.hpp"
#include "results/record/run.hpp"

// How the enumerations of the record stand in the cells of a table.

namespace tourney::results {

inline std::string to_cell(Status status) { return name_of(status); }
std::string to_cell(Repair repair);
inline std::string to_cell(Sense sense) { return std::string(name_of(sense)); }
inline void from_cell(const std::string& cell, Status& status) { status = parse_status(cell); }
void from_cell(const std::string& cell, Sense& sense);
void from_cell(const std::string& cell, Repair& repair);

}  // namespace tourney::results
