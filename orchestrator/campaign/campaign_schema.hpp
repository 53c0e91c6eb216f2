#pragma once

#include "base/values/encoding.hpp"
#include "orchestrator/namespace.hpp"
#include "workers/problem/catalogue.hpp"

namespace tourney::orchestrator {

/// Returns the JSON Schema of campaign files, with which editors complete and check them. The fixed
/// keys are written by hand in schema_template.json. Every name and option that the code declares
/// is added here, so a new learner or built-in solver needs no change to the schema.
Json campaign_schema(const Catalogue& catalogue);

/// Returns the text of schema_template.json. cmake/schema.cmake writes this function.
const char* schema_template();

}  // namespace tourney::orchestrator
