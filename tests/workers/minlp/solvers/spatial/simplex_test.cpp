#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "tests/support/namespace.hpp"
#include "tests/workers/minlp/solvers/spatial/random_inputs.hpp"
#include "workers/minlp/solvers/spatial/relaxation/linear_program.hpp"

namespace tourney::workers::minlp {
namespace {

/// Expects that both solves invert the matrix whose columns are the `chosen` vectors.
void expect_inverse(const Factorisation& factors, const SparseVectors& vectors,
                    const std::vector<int>& chosen, RandomInputs& inputs) {
  const auto size = static_cast<int>(chosen.size());
  std::vector<double> solution(size);
  for (double& value : solution) value = inputs.below(2) == 0 ? 0 : inputs.between(-1.0, 1.0);
  std::vector<double> by_row(size);
  for (int position = 0; position < size; ++position)
    by_row[factors.row_at(position)] = solution[position];
  std::vector<double> product(size);
  std::vector<double> transposed(size);
  for (int position = 0; position < size; ++position) {
    for (const auto& [row, value] : vectors[chosen[position]])
      product[factors.position_of(row)] += value * solution[position];
    transposed[position] = vectors.dot(chosen[position], by_row);
  }
  factors.solve(product);
  factors.solve_transposed(transposed);
  for (int position = 0; position < size; ++position) {
    ASSERT_NEAR(product[position], solution[position], 1e-6);
    ASSERT_NEAR(transposed[position], solution[position], 1e-6);
  }
}

TEST(Factorisation, InvertsAnyChoiceOfColumnsOnceItHasMendedIt) {
  RandomInputs inputs(20);
  Factorisation factors;
  for (int trial = 0; trial < 300 && !HasFailure(); ++trial) {
    const int size = inputs.between(1, 40);
    SparseVectors vectors;
    std::vector<int> chosen;
    // Small whole entries make empty, equal and dependent columns common.
    for (int vector = 0; vector < 3 * size; ++vector) {
      for (int row = 0; row < size; ++row) {
        if (vector < size ? row == vector : inputs.between(0, size) <= trial % 5)
          vectors.push(row, vector < size || inputs.below(2) == 0 ? 1 : -2);
      }
      vectors.close();
      if (inputs.below(vector < size ? 5 : 2) == 0) chosen.push_back(vector);
    }
    factors.factorise(vectors, size, chosen);
    ASSERT_EQ(chosen.size(), size);
    for (int replacement = 0; replacement < 6; ++replacement) {
      expect_inverse(factors, vectors, chosen, inputs);
      const int entering = inputs.between(0, 3 * size - 1);
      std::vector<double> dense(size);
      for (const auto& [row, value] : vectors[entering]) dense[factors.position_of(row)] = value;
      factors.solve(dense);
      std::vector<SparseEntry> solved;
      for_each_nonzero(dense, [&](int position) { solved.push_back({position, dense[position]}); });
      const auto pivot = std::ranges::max_element(
          solved, {}, [](const SparseEntry& entry) { return std::abs(entry.value); });
      if (pivot == solved.end()) continue;
      chosen[pivot->index] = entering;
      factors.replace(pivot->index, solved);
    }
  }
}

/// This LP may be degenerate, infeasible or unbounded, and has fixed and free columns.
struct RandomLp {
  std::vector<Index> columns;
  Box box;
  Rows rows;
  std::vector<Term> cost;

  explicit RandomLp(RandomInputs& inputs) : columns(inputs.between(1, 30)) {
    std::iota(columns.begin(), columns.end(), 0);
    for (const Index column : columns) {
      box.push_back({inputs.below(12) == 0 ? -infinity : inputs.between(-3, 0),
                     inputs.below(12) == 0 ? infinity : inputs.between(0, 4)});
      cost.push_back({column, static_cast<double>(inputs.between(-2, 2))});
    }
    for (int count = inputs.between(0, 40); count > 0; --count) add_row(inputs);
  }

  void add_row(RandomInputs& inputs) {
    const double unit = std::exp2(inputs.between(-8, 8));
    Row row{
        {},
        inputs.below(8) == 0 ? Interval{0, 0} : Interval{-infinity, unit * inputs.between(-1, 8)}};
    for (const Index column : columns) {
      if (inputs.below(columns.size()) < 4)
        row.terms.push_back(
            {column, unit * inputs.between(1, 5) * (inputs.below(2) == 0 ? 1 : -1)});
    }
    rows.push_back(std::make_shared<Row>(row));
  }

  /// Returns what Clp finds from scratch. Clp may take an unbounded LP for an infeasible one, so it
  /// gets two artificial boxes, whose optima differ if the LP is unbounded.
  [[nodiscard]] LpAnswer by_clp() const {
    const std::vector<int> column_of(columns.begin(), columns.end());
    const auto within = [&](double reach) {
      Basis basis(columns.size(), Hold::anywhere);
      basis.resize(columns.size() + rows.size(), Hold::slack);
      return ClpProgram(columns, column_of, rows, cost, never_stop)
          .solve(artificial_box(box, reach), {.max_pivots = 10'000}, basis);
    };
    LpAnswer answer = within(1e4);
    if (answer.status == LpAnswer::Status::optimal && within(1e5).cost < answer.cost - 1)
      answer.status = LpAnswer::Status::unbounded;
    return answer;
  }
};

TEST(Simplex, AgreesWithClpFromScratchAndAfterEveryKindOfChange) {
  RandomInputs inputs(21);
  std::map<LpAnswer::Status, int> endings;
  for (int trial = 0; trial < 300 && !HasFailure(); ++trial) {
    RandomLp lp(inputs);
    Simplex simplex(never_stop);
    Basis basis(lp.columns.size(), Hold::anywhere);
    for (int change = 0; change < 5; ++change) {
      basis.resize(lp.columns.size() + lp.rows.size(), Hold::slack);
      LpAnswer answer{.values = Point(lp.columns.size())};
      simplex.load(lp.columns, lp.rows, lp.cost, lp.box, basis);
      simplex.solve(change % 2 == 0 ? LpMethod::dual : LpMethod::primal, 10'000, infinity, basis,
                    answer);
      const LpAnswer expected = lp.by_clp();
      ++endings[answer.status];
      ASSERT_EQ(answer.status, expected.status) << trial << ", " << change;
      if (answer.status == LpAnswer::Status::optimal) {
        ASSERT_NEAR(answer.cost, expected.cost, 1e-5 * (1 + std::abs(expected.cost))) << trial;
      }
      const std::size_t column = inputs.below(lp.columns.size());
      lp.box[column] = Interval::of(lp.box[column].clamp(std::round(answer.values[column])));
      lp.cost[inputs.below(lp.cost.size())].coefficient = inputs.between(-2, 2);
      lp.add_row(inputs);
      std::swap(lp.rows[inputs.below(lp.rows.size())], lp.rows.back());
    }
  }
  EXPECT_GT(endings[LpAnswer::Status::optimal], 300);
  EXPECT_GT(endings[LpAnswer::Status::infeasible], 100);
  EXPECT_GT(endings[LpAnswer::Status::unbounded], 10);
}

TEST(LinearProgram, GivesATrueBoundWhenItEndsEarly) {
  RandomInputs inputs(22);
  int cut_off = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const RandomLp lp(inputs);
    const LpAnswer expected = lp.by_clp();
    if (expected.status != LpAnswer::Status::optimal) continue;
    const LpLimits limits{trial % 2 == 0 ? 3 : 10'000, expected.cost - 1};
    LinearProgram program(lp.columns, static_cast<Index>(lp.columns.size()), never_stop);
    program.set_cost(lp.cost);
    program.set_rows(lp.rows);
    const double bound = program.solve(lp.box, limits);
    EXPECT_LE(bound, expected.cost + 1e-6);
    if (trial % 2 == 0) continue;
    EXPECT_GE(bound, limits.cutoff);
    cut_off += program.has_point() ? 0 : 1;
  }
  EXPECT_GT(cut_off, 10);
}

}  // namespace
}  // namespace tourney::workers::minlp
