#pragma once

// What tourney asks of tourney-work. `tourney-work VERB` reads the request from the file "request"
// in its working directory and writes the file "answer", both in CBOR.
//
//   inspect    InspectRequest        a list of Inspection
//   convert    ConvertRequest        why the format cannot express it, or ""
//   verify     VerifyRequest         VerifyAnswer
//   recheck    RecheckRequest        a list of Check, or none if the instance has gone or changed
//   present    PresentRequest        Presentation
//   explain    ExplainRequest        a text
//   draw       a list of DrawRequest a list of Drawing
//   learn      LearnRequest          LearnAnswer
//   generate   GenerateRequest       a list of files

#include "models/data/dataset.hpp"
#include "models/validation/splits.hpp"
#include "results/record/encoding.hpp"
#include "workers/problem/problem.hpp"

namespace tourney::workers {

/// The exit statuses of a request that has no answer: the host refused something, the input is at
/// fault, or the code that was asked broke down on it.
inline constexpr int host_fault_status = 1;
inline constexpr int bad_input_status = 2;
inline constexpr int breakdown_status = 3;

struct ProblemSource {
  /// An absolute path.
  std::string file;
  /// The extension of its format.
  std::string format;
  ProblemSettings settings;
};

inline ProblemSource source_of(const Instance& instance) {
  return {instance.file, instance.format, instance.settings};
}

struct InspectRequest {
  std::vector<ProblemSource> sources;
  bool with_bound = false;
};

struct ConvertRequest {
  ProblemSource source;
  /// The file to write, in the family's common format.
  std::string target;
};

struct PresentRequest {
  ProblemSource source;
  std::string name;
  std::vector<double> solution;
};

struct DrawRequest {
  ProblemSource source;
  /// The digest that the file must still have.
  Digest content = 0;
  std::vector<std::vector<double>> solutions;
};

struct ExplainRequest {
  ProblemSource source;
  std::string solver;
};

struct VerifyRequest {
  ProblemSource source;
  std::string solution_file;
  Tolerances tolerances;
  /// Whether the solver was given the converted instance.
  bool converted = false;
};

struct VerifyAnswer {
  Check check;
  std::vector<double> solution;
  /// The solver's result code, or -1.
  int code = -1;
};

/// Looks again at solutions that were verified.
struct RecheckRequest {
  ProblemSource source;
  /// The digest that the file must still have.
  Digest content = 0;
  std::vector<std::vector<double>> solutions;
  Tolerances tolerances;
  /// Whether to repair them; otherwise they are only measured.
  bool repair = false;
};

/// What all learning tasks share. It lies in a file that every host can see.
struct TrainingSet {
  models::Dataset dataset;
  std::vector<models::Split> splits;
};

struct LearnRequest {
  std::string training_set_file;
  std::string learner;
  /// Negative to fit a selector on all rows.
  int split = 0;
  bool with_importance = false;
  std::uint64_t seed = 1;
  int threads = 1;
  /// The learner takes its defaults for the options that are not here.
  std::map<std::string, std::string> options = {};
};

struct LearnAnswer {
  /// For the split's test rows.
  models::Matrix predictions;
  /// For each feature, if asked for.
  std::vector<double> losses;
  /// In place of both, the bytes and the description of a selector.
  std::string selector;
  std::string description;
};

struct GenerateRequest {
  std::string kind;
  std::string folder;
  int count = 1;
  /// Sizes are spread evenly on a log scale between these.
  int smallest = 100;
  int largest = 100;
  std::uint64_t seed = 1;
};

TOURNEY_ENCODABLE(ProblemSource);
TOURNEY_ENCODABLE(InspectRequest);
TOURNEY_ENCODABLE(ConvertRequest);
TOURNEY_ENCODABLE(PresentRequest);
TOURNEY_ENCODABLE(Presentation);
TOURNEY_ENCODABLE(ExplainRequest);
TOURNEY_ENCODABLE(DrawRequest);
TOURNEY_ENCODABLE(TrainingSet);
TOURNEY_ENCODABLE(LearnRequest);
TOURNEY_ENCODABLE(LearnAnswer);
TOURNEY_ENCODABLE(GenerateRequest);
TOURNEY_ENCODABLE(VerifyRequest);
TOURNEY_ENCODABLE(VerifyAnswer);
TOURNEY_ENCODABLE(RecheckRequest);

}  // namespace tourney::workers
