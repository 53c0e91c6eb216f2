#pragma once

#include <vector>

#include "workers/tsp/problem_type.hpp"

namespace tourney::workers::tsp {

BuiltinSpec mtz_spec();

/// The integer program of Miller, Tucker and Zemlin, for any MILP solver. Binary variables choose
/// arcs, and each customer has a position that must rise along them, which rules out subtours.
/// Salesmen that need not be told apart share one set of arcs; otherwise each has its own.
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

    void add(int column, double coefficient);
  };

  /// There must be at least two customers.
  MtzFormulation(const Cities& cities, const Fleet& fleet, bool lifted);

  /// About how many arc variables it would have.
  static double size_of(const Cities& cities, const Fleet& fleet);

  std::vector<Column> columns;
  std::vector<Row> rows;

  /// Of an integer solution. They need checking: a solver's tolerances can let a subtour through.
  [[nodiscard]] Routes routes_in(const double* values) const;

 private:
  /// -1 if that set has no such arc.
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
  /// Of each set of arcs.
  std::vector<City> depots_;
  std::vector<int> arcs_;
};

}  // namespace tourney::workers::tsp
