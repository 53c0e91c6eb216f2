#include "workers/minlp/solvers/spatial/heuristics/local_solver.hpp"

#include <IpIpoptApplication.hpp>
#include <IpTNLP.hpp>
#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "workers/minlp/solvers/spatial/reformulation/derivatives.hpp"

namespace tourney::workers::minlp {
namespace {

/// What is left of a problem in a box: the variables that can move, and the constraints that can
/// be violated.
struct Remainder {
  std::vector<Index> inputs;
  /// The constraints' bodies, then the objective.
  std::vector<Index> outputs;
  Box ranges;
};

Remainder remainder_in(const Reformulation& problem, Box box) {
  Remainder left;
  std::vector<bool> varies(problem.size());
  for (Index variable = 0; variable < problem.size(); ++variable) {
    const Definition& definition = problem.definitions[variable];
    if (variable < problem.originals) {
      varies[variable] = !(box[variable].width() <= 1e-10 * (1 + std::abs(box[variable].clamp(0))));
      if (varies[variable]) left.inputs.push_back(variable);
      continue;
    }
    const Interval image = definition.image(box);
    box[variable] = image.empty() ? Interval{} : image;
    varies[variable] = box[variable].width() > 0 &&
                       std::ranges::any_of(definition.terms,
                                           [&](const Term& term) { return varies[term.variable]; });
  }
  std::ptrdiff_t freedom = std::ssize(left.inputs);
  for (const auto& [variable, range, pressed, implied] : problem.restrictions) {
    if (implied || !varies[variable] || range.contains(box[variable])) continue;
    left.outputs.push_back(variable);
    left.ranges.push_back(range.fixed() ? Interval::of(range.middle()) : range);
    freedom -= range.fixed() ? 1 : 0;
  }
  // Ipopt refuses more equations than variables, though they may well agree.
  for (Interval& range : left.ranges) {
    if (freedom <= 0 && range.fixed()) range = range + Interval{-1e-8, 1e-8};
  }
  left.outputs.push_back(problem.objective);
  return left;
}

bool all_finite(const double* numbers, std::size_t count) {
  return std::all_of(numbers, numbers + count, [](double number) { return std::isfinite(number); });
}

class LocalProblem : public Ipopt::TNLP {
 public:
  LocalProblem(const Reformulation& problem, const Box& box, const Remainder& left,
               Derivatives& derivatives, Point& point, const std::atomic<bool>& stop)
      : problem_(problem),
        box_(box),
        left_(left),
        bodies_(left.outputs.data(), left.ranges.size()),
        derivatives_(derivatives),
        point_(point),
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

  bool get_bounds_info(int variables, double* lower, double* upper, int constraints, double* min,
                       double* max) override {
    for (int index = 0; index < variables; ++index) {
      // Propagation leaves bounds so far out that they only hurt the barrier.
      const Interval range = box_[left_.inputs[index]];
      lower[index] = range.lower < -1e12 ? -infinity : range.lower;
      upper[index] = range.upper > 1e12 ? infinity : range.upper;
    }
    for (int row = 0; row < constraints; ++row) {
      min[row] = left_.ranges[row].lower;
      max[row] = left_.ranges[row].upper;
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
    return !stop_ && restorations_ < 30;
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
    options->SetIntegerValue("max_iter", 150);
    options->SetStringValue("sb", "yes");
    options->SetStringValue("mu_strategy", "adaptive");
    options->SetStringValue("mu_oracle", "loqo");
    options->SetNumericValue("tol", 1e-8);
    options->SetNumericValue("constr_viol_tol", 1e-7);
    options->SetNumericValue("acceptable_constr_viol_tol", 1e-7);
    options->SetIntegerValue("acceptable_iter", 4);
    options->SetNumericValue("bound_relax_factor", 1e-10);
    options->SetIntegerValue("mumps_mem_percent", 100);
    options->SetIntegerValue("mumps_pivot_order", 0);
    options->SetIntegerValue("mumps_permuting_scaling", 0);
    // No ipopt.opt is read.
    ipopt->Initialize("");
  }
};

LocalSolver::LocalSolver(const Reformulation& problem, const std::atomic<bool>& stop)
    : problem_(problem), stop_(stop) {}

LocalSolver::~LocalSolver() = default;

Point LocalSolver::solve(const Box& box, Point start) {
  for (Index variable = 0; variable < problem_.originals; ++variable) {
    start[variable] = box[variable].clamp(start[variable]);
  }
  problem_.complete(start);
  work_ += 10 + 0.2 * problem_.size();
  const Remainder left = remainder_in(problem_, box);
  if (left.inputs.empty() || stop_) return start;
  std::optional<Derivatives> derivatives =
      Derivatives::of(problem_, left.inputs, left.outputs, 5'000'000, stop_);
  if (!derivatives) {
    work_ += 1e5;
    return start;
  }
  if (!application_) application_ = std::make_unique<Application>();
  auto* const local = new LocalProblem(problem_, box, left, *derivatives, start, stop_);
  const Ipopt::SmartPtr<Ipopt::TNLP> owner = local;

  application_->ipopt->OptimizeTNLP(owner);

  const auto size =
      static_cast<double>(local->jacobian_size() + derivatives->hessian_entries().size() +
                          4 * (left.inputs.size() + left.outputs.size()));
  work_ += (3 + local->iterations()) * (300 + 0.7 * size);
  return start;
}

}  // namespace tourney::workers::minlp
