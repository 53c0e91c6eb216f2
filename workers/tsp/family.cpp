#include "workers/tsp/family.hpp"

#include <memory>

#include "results/text/input_file.hpp"
#include "workers/tsp/features.hpp"
#include "workers/tsp/generators.hpp"
#include "workers/tsp/greedy.hpp"
#include "workers/tsp/rollout/rollout.hpp"
#include "workers/tsp/tours.hpp"
#include "workers/tsp/tsplib.hpp"

namespace tourney::tsp {
namespace {

class TspProblem : public Problem {
 public:
  explicit TspProblem(const std::filesystem::path& file)
      : cities_(parse_tsplib(file, read_text(file))) {}

  [[nodiscard]] const Cities& cities() const { return cities_; }

  [[nodiscard]] Inspection inspect() const override {
    Inspection inspection;
    inspection.size = cities_.size();
    inspection.features = features(cities_);
    inspection.surely_feasible = cities_.fixed_edges.empty();
    if (!cities_.symmetric()) inspection.traits.emplace_back("asymmetric");
    if (!cities_.has_coordinates()) inspection.traits.emplace_back("matrix");
    if (!cities_.fixed_edges.empty()) inspection.traits.emplace_back(fixed_edges_trait);
    for (const auto& [from, to] : cities_.fixed_edges) {
      inspection.reference_offset += cities_.distance(from, to);
    }
    return inspection;
  }

  [[nodiscard]] Returned read_solution(const std::filesystem::path& file) const override {
    return {parse_tour(file.filename(), read_text(file)), std::nullopt};
  }

  [[nodiscard]] Check verify(std::vector<double>& values, const Tolerances&) const override {
    return verify_tour(cities_, values);
  }

 private:
  Cities cities_;
};

}  // namespace

const Cities& cities_of(const Problem& problem) {
  return dynamic_cast<const TspProblem&>(problem).cities();
}

ProblemFamily family() {
  return {{.name = "tsp",
           .version = 1,
           .extensions = {".tsp", ".atsp"},
           .solution_extension = ".tour",
           .solution_field = "tour",
           .traits = {"asymmetric", "matrix", fixed_edges_trait},
           .features = feature_names()},
          [](const std::filesystem::path& file) { return std::make_unique<TspProblem>(file); },
          {greedy_solver(), rollout_solver()},
          generators()};
}

}  // namespace tourney::tsp
