#include "results/record/cells.hpp"

namespace tourney::results {

void from_cell(const std::string& cell, Sense& sense) {
  sense = cell == name_of(Sense::maximise) ? Sense::maximise : Sense::minimise;
}

std::string to_cell(Repair repair) {
  return repair == Repair::repaired ? "repaired" : repair == Repair::failed ? "failed" : "";
}

void from_cell(const std::string& cell, Repair& repair) {
  repair = cell == "repaired" ? Repair::repaired
           : cell == "failed" ? Repair::failed
                              : Repair::untried;
}

}  // namespace tourney::results
