#pragma once

#include <array>
#include <limits>
#include <optional>

#include "workers/minlp/solvers/spatial/envelopes/convexity.hpp"
#include "workers/minlp/solvers/spatial/envelopes/locks.hpp"
#include "workers/minlp/solvers/spatial/relaxation/linear_program.hpp"

namespace tourney::workers::minlp {

/// A WarmStart is what a solved node hands on to the boxes inside it.
struct WarmStart {
  /// Only the cuts that bind are kept. Keeping others too made the search slower.
  Rows cuts = {};
  Basis basis;
  Point point = {};
  /// This counts the memory of the cuts that no earlier warm start has.
  std::size_t cut_bytes = 0;
};

/// The linear relaxation of a reformulation consists of its sums and of the cuts that the current
/// box calls for. Loading, solving and separating throw Interrupted once `stop` is raised.
class Relaxation {
 public:
  /// All later boxes must lie within `root`.
  Relaxation(const Reformulation& problem, const Box& root, const std::atomic<bool>& stop);

  /// Starts afresh, with the first envelopes on `box`.
  void load(const Box& box);
  /// Starts from the relaxation of a box around `box`.
  void load(const Box& box, const WarmStart& start);
  [[nodiscard]] WarmStart warm_start() const;
  /// This one keeps the cuts that do not bind too, so that loading it changes nothing.
  [[nodiscard]] WarmStart snapshot() const;

  /// Returns a safe dual bound on the objective; see LinearProgram::solve.
  double solve(const Box& box, LpLimits limits = {}, LpMethod method = LpMethod::dual);
  /// Adds the cuts that the last point violates, and returns their number.
  std::size_t separate(const Box& box) { return separate(box, point_, true); }

  [[nodiscard]] bool has_point() const { return program_.has_point(); }
  /// Unlike the LP's own point, this one has a value for every variable.
  [[nodiscard]] const Point& point() const { return point_; }
  /// Returns, for each auxiliary, the rate at which the bound would rise if its estimators
  /// tightened.
  [[nodiscard]] std::vector<double> sensitivities() const;
  /// Tells whether tangents alone can hold the auxiliary to its definition from that side.
  [[nodiscard]] bool is_convex(Index auxiliary, Side side, const Box& box) const;

  /// Returns the auxiliaries for which they cannot, on a side that matters.
  [[nodiscard]] std::vector<Index> nonconvex(const Box& box) const;

  [[nodiscard]] const std::vector<ConvexPiece>& pieces() const { return pieces_; }
  /// Returns the LP's first rows, which are the reformulation's sums.
  [[nodiscard]] const Rows& sums() const { return sums_; }

  [[nodiscard]] const std::atomic<bool>& stop() const { return stop_; }
  [[nodiscard]] LinearProgram& program() { return program_; }
  [[nodiscard]] const LinearProgram& program() const { return program_; }

 private:
  /// Returns the bounds that the auxiliary's facets depend on.
  [[nodiscard]] std::array<Interval, 3> bounds_around(Index auxiliary, const Box& box) const;
  [[nodiscard]] std::optional<Row> row_of(const Facet& facet, const Box& box) const;
  /// `solved` is false if `point` is only a guess at the next solution, taken from the parent.
  std::size_t separate(const Box& box, const Point& point, bool solved);

  const Reformulation& problem_;
  const std::atomic<bool>& stop_;
  Locks locks_;
  std::vector<Index> nonlinear_;
  std::vector<ConvexPiece> pieces_;
  std::vector<bool> in_piece_;
  Rows sums_;
  LinearProgram program_;
  Point point_;
};

}  // namespace tourney::workers::minlp
