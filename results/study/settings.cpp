#include "results/study/settings.hpp"

#include "results/record/encoding.hpp"

namespace tourney {

TOURNEY_ENCODE(LearnSettings, enabled, learners, metric, holdout, repeats, folds, seed);
TOURNEY_ENCODE(Settings, name, imported, limits, tolerances, seeds, kpi, drop_contradicted, learn,
               limits_digest, inspector);

std::string settings_to_json(const Settings& settings) {
  return Json(settings).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Settings settings_from_json(const std::string& text) { return Json::parse(text).get<Settings>(); }

}  // namespace tourney
