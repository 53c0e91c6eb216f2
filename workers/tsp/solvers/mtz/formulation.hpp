#pragma once

#include <vector>

#include "workers/tsp/problem_type.hpp"

// The part of the solver `mtz` that needs no MILP solver: its description and its integer program.

namespace tourney::workers::tsp {

/// Returns the name and the options of `mtz`, which programs without COIN-OR need too.
BuiltinSpec mtz_spec();

/// Holds the integer program of Miller, Tucker and Zemlin (1960), for any MILP solver. Binary
/// variables choose arcs, and each customer has a position that must rise along them, which rules
/// out subtours. Salesmen that need not be told apart share one set of arcs; otherwise each has its
/// own.
class MtzFormulation {
 public:
  struct Column {
    double cost = 0;
    double lower = 0;
    double upper = 1;
    bool integer = true;
  };
  struct Row {
    std::vector<int> columns;
    std::vector<double> coefficients;
    double lower = -infinity;
    double upper = infinity;

    /// Skips a coefficient of 0, and the column -1 of an arc that does not exist.
    void add(int column, double coefficient);
  };

  /// There must be at least two customers. `lifted` chooses the stronger position constraints of
  /// Desrochers and Laporte (1991).
  MtzFormulation(const Cities& cities, const Fleet& fleet, bool lifted);

  /// Returns about how many arc variables the program would have, without building it.
  static double size_of(const Cities& cities, const Fleet& fleet);

  std::vector<Column> columns;
  std::vector<Row> rows;

  /// Returns the routes of an integer solution. The caller must check them, as a solver's
  /// tolerances can let a subtour through.
  [[nodiscard]] Routes routes_in(const double* values) const;

 private:
  /// Returns the column of an arc, or -1 if that set has no such arc.
  [[nodiscard]] int arc(std::size_t set, City from, City to) const {
    return arcs_[(set * size_ + from) * size_ + to];
  }
  void add_arcs(Row& row, City from, City to, double coefficient) const;
  void make_arcs(const Cities& cities, bool longest);
  void add_degrees(std::size_t salesmen);
  void add_positions(std::size_t salesmen, bool lifted);
  void add_longest(const Cities& cities);

  std::size_t size_;
  std::vector<City> customers_;
  /// Each set of arcs has one depot.
  std::vector<City> depots_;
  std::vector<int> arcs_;
};

}  // namespace tourney::workers::tsp
