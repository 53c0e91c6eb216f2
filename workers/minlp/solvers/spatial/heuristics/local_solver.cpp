#include "workers/minlp/solvers/spatial/heuristics/local_solver.hpp"

#include <IpIpoptApplication.hpp>
#include <IpTNLP.hpp>
#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "workers/minlp/solvers/spatial/heuristics/remainder.hpp"

// A local solve finds feasible points, which give the search its upper bounds.
// This hands Ipopt (Wächter and Biegler, 2006) the problem in the model's own variables.
// Auxiliaries are computed from those rather than added as equations, and fixed variables and
// redundant constraints are left out, which keeps the NLP small.

namespace tourney::workers::minlp {
namespace {

/// Ipopt refuses more equations than variables, though they may well agree. They are then widened
/// to inequalities, by far less than a solution's tolerance.
constexpr double equation_slack = 1e-8;
/// Propagation can leave bounds so far out that they only hurt the barrier. Those beyond this are
/// dropped.
constexpr double max_barrier_bound = 1e12;
/// A long restoration phase suggests an infeasible assignment, and another start is a better use of
/// the time. The same goes for a long solve.
constexpr int max_restoration_iterations = 30;
constexpr int max_ipopt_iterations = 100;
/// A patient solve has one limit for both phases. A warm one that takes long has gone astray.
constexpr int max_patient_iterations = 500;
constexpr int max_warm_iterations = 40;
/// The first two are Ipopt's defaults. A start near an optimum gets a small barrier, and is hardly
/// pushed away from its bounds.
constexpr double cold_barrier = 0.1;
constexpr double cold_bound_push = 0.01;
constexpr double warm_barrier = 1e-5;
/// Ipopt stops after this many nearly optimal iterates in a row, since a candidate need not be
/// exact.
constexpr int acceptable_iterations = 4;
/// Optimality is asked for to Ipopt's default, and feasibility to a tenth of what the incumbent
/// needs.
constexpr double ipopt_optimality_tolerance = 1e-8;
constexpr double ipopt_feasibility_tolerance = 1e-7;
/// Ipopt relaxes bounds by this. It is small, so that moving a point back breaks no constraint.
constexpr double ipopt_bound_relaxation = 1e-10;
/// MUMPS gets less spare memory than by default, and Ipopt enlarges it when needed.
constexpr int mumps_extra_memory_percent = 100;
/// These are MUMPS's codes for its cheapest analysis: minimum degree, and no permuting or scaling.
constexpr int mumps_amd_ordering = 0;
constexpr int mumps_no_permuting = 0;
/// The constants below estimate the microseconds that a solve takes, to share out the work.
/// Starting Ipopt counts as some iterations. Each has a fixed cost and one for each entry of the
/// derivatives, where a variable or constraint counts as several entries.
constexpr int ipopt_setup_iterations = 3;
constexpr double ipopt_iteration_work = 600;
constexpr double ipopt_work_per_entry = 1.2;
constexpr std::size_t entries_per_dimension = 4;

bool all_finite(const double* numbers, std::size_t count) {
  return std::all_of(numbers, numbers + count, [](double number) { return std::isfinite(number); });
}

/// Presents a Remainder to Ipopt, and keeps `point` at the last iterate.
class LocalProblem : public Ipopt::TNLP {
 public:
  LocalProblem(const Reformulation& problem, const Box& box, const Remainder& left,
               Derivatives& derivatives, Point& point, int max_restorations,
               const std::atomic<bool>& stop)
      : problem_(problem),
        box_(box),
        left_(left),
        bodies_(left.outputs.data(), left.ranges.size()),
        derivatives_(derivatives),
        point_(point),
        max_restorations_(max_restorations),
        stop_(stop) {}

  [[nodiscard]] int iterations() const { return iterations_; }
  [[nodiscard]] int jacobian_size() const {
    std::size_t size = 0;
    for (const Index body : bodies_) size += derivatives_.support(body).size();
    return static_cast<int>(size);
  }

  bool get_nlp_info(int& variables, int& constraints, int& jacobian, int& hessian,
                    IndexStyleEnum& style) override {
    variables = static_cast<int>(left_.inputs.size());
    constraints = static_cast<int>(bodies_.size());
    jacobian = jacobian_size();
    hessian = static_cast<int>(derivatives_.hessian_entries().size());
    style = C_STYLE;
    return true;
  }

  bool get_bounds_info(int variables, double* lower, double* upper, int constraints,
                       double* row_lower, double* row_upper) override {
    for (int index = 0; index < variables; ++index) {
      const Interval range = box_[left_.inputs[index]];
      lower[index] = range.lower < -max_barrier_bound ? -infinity : range.lower;
      upper[index] = range.upper > max_barrier_bound ? infinity : range.upper;
    }
    for (int row = 0; row < constraints; ++row) {
      row_lower[row] = left_.ranges[row].lower;
      row_upper[row] = left_.ranges[row].upper;
    }
    return true;
  }

  bool get_starting_point(int variables, bool, double* x, bool, double*, double*, int, bool,
                          double*) override {
    for (int index = 0; index < variables; ++index) x[index] = point_[left_.inputs[index]];
    return true;
  }

  bool eval_f(int, const double* x, bool moved, double& value) override {
    if (moved) move_to(x);
    value = point_[problem_.objective];
    return std::isfinite(value);
  }

  bool eval_g(int, const double* x, bool moved, int constraints, double* values) override {
    if (moved) move_to(x);
    for (int row = 0; row < constraints; ++row) values[row] = point_[bodies_[row]];
    return all_finite(values, constraints);
  }

  bool eval_grad_f(int variables, const double* x, bool moved, double* gradient) override {
    differentiate(x, moved);
    std::fill_n(gradient, variables, 0.0);
    const std::vector<int>& support = derivatives_.support(problem_.objective);
    for (std::size_t entry = 0; entry < support.size(); ++entry) {
      gradient[support[entry]] = derivatives_.gradient(problem_.objective)[entry];
    }
    return all_finite(gradient, variables);
  }

  bool eval_jac_g(int, const double* x, bool moved, int constraints, int size, int* rows,
                  int* columns, double* values) override {
    if (values == nullptr) {
      for (int row = 0; row < constraints; ++row) {
        const std::vector<int>& support = derivatives_.support(bodies_[row]);
        rows = std::fill_n(rows, support.size(), row);
        columns = std::copy(support.begin(), support.end(), columns);
      }
      return true;
    }
    differentiate(x, moved);
    double* next = values;
    for (const Index body : bodies_) {
      next =
          std::copy(derivatives_.gradient(body).begin(), derivatives_.gradient(body).end(), next);
    }
    return all_finite(values, size);
  }

  bool eval_h(int, const double* x, bool moved, double objective_weight, int constraints,
              const double* multipliers, bool, int size, int* rows, int* columns,
              double* values) override {
    if (values == nullptr) {
      for (const auto& [row, column] : derivatives_.hessian_entries()) {
        *rows++ = row;
        *columns++ = column;
      }
      return true;
    }
    differentiate(x, moved);
    std::vector<double> weights(problem_.size());
    weights[problem_.objective] = objective_weight;
    for (int row = 0; row < constraints; ++row) weights[bodies_[row]] += multipliers[row];
    derivatives_.hessian(point_, std::move(weights), std::span(values, size));
    return all_finite(values, size);
  }

  bool intermediate_callback(Ipopt::AlgorithmMode mode, int iteration, double, double, double,
                             double, double, double, double, double, int, const Ipopt::IpoptData*,
                             Ipopt::IpoptCalculatedQuantities*) override {
    iterations_ = iteration;
    restorations_ += mode == Ipopt::RestorationPhaseMode ? 1 : 0;
    return !stop_ && restorations_ < max_restorations_;
  }

  void finalize_solution(Ipopt::SolverReturn, int, const double* x, const double*, const double*,
                         int, const double*, const double*, double, const Ipopt::IpoptData*,
                         Ipopt::IpoptCalculatedQuantities*) override {
    if (x != nullptr) move_to(x);
  }

 private:
  void move_to(const double* x) {
    for (const Index input : left_.inputs) point_[input] = *x++;
    problem_.complete(point_);
    differentiated_ = false;
  }

  void differentiate(const double* x, bool moved) {
    if (moved) move_to(x);
    if (!std::exchange(differentiated_, true)) derivatives_.differentiate(point_);
  }

  const Reformulation& problem_;
  const Box& box_;
  const Remainder& left_;
  std::span<const Index> bodies_;
  Derivatives& derivatives_;
  Point& point_;
  int max_restorations_;
  const std::atomic<bool>& stop_;
  bool differentiated_ = false;
  int iterations_ = 0;
  int restorations_ = 0;
};

}  // namespace

struct LocalSolver::Application {
  Ipopt::SmartPtr<Ipopt::IpoptApplication> ipopt = new Ipopt::IpoptApplication(false);

  Application() {
    const Ipopt::SmartPtr<Ipopt::OptionsList> options = ipopt->Options();
    options->SetIntegerValue("print_level", 0);
    options->SetStringValue("sb", "yes");
    options->SetNumericValue("tol", ipopt_optimality_tolerance);
    options->SetNumericValue("constr_viol_tol", ipopt_feasibility_tolerance);
    options->SetNumericValue("acceptable_constr_viol_tol", ipopt_feasibility_tolerance);
    options->SetIntegerValue("acceptable_iter", acceptable_iterations);
    options->SetNumericValue("bound_relax_factor", ipopt_bound_relaxation);
    options->SetIntegerValue("mumps_mem_percent", mumps_extra_memory_percent);
    options->SetIntegerValue("mumps_pivot_order", mumps_amd_ordering);
    options->SetIntegerValue("mumps_permuting_scaling", mumps_no_permuting);
    // No ipopt.opt is read.
    ipopt->Initialize("");
  }

  void prepare(Manner manner) const {
    const Ipopt::SmartPtr<Ipopt::OptionsList> options = ipopt->Options();
    const bool warm = manner == Manner::warm;
    options->SetStringValue("mu_strategy", manner == Manner::bold ? "adaptive" : "monotone");
    options->SetStringValue("mu_oracle", "loqo");
    options->SetIntegerValue("max_iter", warm                        ? max_warm_iterations
                                         : manner == Manner::patient ? max_patient_iterations
                                                                     : max_ipopt_iterations);
    options->SetNumericValue("mu_init", warm ? warm_barrier : cold_barrier);
    for (const char* const push : {"bound_push", "bound_frac"})
      options->SetNumericValue(push, warm ? warm_barrier : cold_bound_push);
  }
};

LocalSolver::LocalSolver(const Reformulation& problem, const std::atomic<bool>& stop)
    : problem_(problem), stop_(stop) {}

LocalSolver::~LocalSolver() = default;

Point LocalSolver::solve(const Box& box, Point start, Manner manner) {
  for (Index variable = 0; variable < problem_.originals; ++variable) {
    start[variable] = box[variable].clamp(start[variable]);
  }
  problem_.complete(start);
  Remainder left = remainder_in(problem_, box, stop_);
  work_ += left.work;
  std::optional<Derivatives>& derivatives = left.derivatives;
  if (!derivatives || stop_) return start;
  if (std::ranges::count_if(left.ranges, &Interval::fixed) >= std::ssize(left.inputs)) {
    for (Interval& range : left.ranges) {
      if (range.fixed()) range = range + Interval{-equation_slack, equation_slack};
    }
  }

  if (!application_) application_ = std::make_unique<Application>();
  application_->prepare(manner);
  auto* const local = new LocalProblem(
      problem_, box, left, *derivatives, start,
      manner == Manner::patient ? max_patient_iterations : max_restoration_iterations, stop_);
  const Ipopt::SmartPtr<Ipopt::TNLP> owner = local;

  application_->ipopt->OptimizeTNLP(owner);
  const auto size =
      static_cast<double>(local->jacobian_size() + derivatives->hessian_entries().size() +
                          entries_per_dimension * (left.inputs.size() + left.outputs.size()));
  work_ += (ipopt_setup_iterations + local->iterations()) *
           (ipopt_iteration_work + ipopt_work_per_entry * size);
  return start;
}

}  // namespace tourney::workers::minlp
