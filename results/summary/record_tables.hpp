#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/tables/table.hpp"
#include "results/analysis/audit.hpp"
#include "results/record/cells.hpp"
#include "results/record/results.hpp"

namespace tourney::results {

/// The public columns of the current runs, with the audit's verdicts.
Table run_table(const Results& results, const Audit& audit);
/// The same columns of the superseded runs, which are not audited.
Table superseded_table(const Results& results);

/// `instance`, then the features.
Table feature_table(const std::vector<Instance>& instances, const std::vector<std::string>& names);

/// What is known of each instance, then its features.
Table instance_table(const Results& results, const Audit& audit);

/// A row for each learner.
Table selection_table(const Learning& learning);
/// A row for each learner, split, test instance and solver.
Table prediction_table(const Results& results);

}  // namespace tourney::results
