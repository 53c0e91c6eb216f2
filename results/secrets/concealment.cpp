#include "results/secrets/concealment.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "base/text/lines.hpp"
#include "base/text/words.hpp"
#include "results/secrets/secrets.hpp"

namespace tourney::results {
namespace {

/// Returns the values of `key`, in any letter case, in a map or in each map of a list.
std::vector<YAML::Node> values_of(const YAML::Node& node, std::string_view key) {
  std::vector<YAML::Node> found;
  for (const auto& entry : node) {
    if (node.IsSequence()) {
      for (const YAML::Node& value : values_of(entry, key)) found.push_back(value);
    } else if (lower_case(entry.first.Scalar()) == key) {
      found.push_back(entry.second);
    }
  }
  return found;
}

/// Returns the values under `env` by their offset in the text, so that a value which YAML aliases
/// repeat appears only once.
std::map<int, YAML::Node> environment_values(const YAML::Node& campaign) {
  std::map<int, YAML::Node> by_position;
  for (const YAML::Node& solvers : values_of(campaign, "solvers")) {
    for (const YAML::Node& environment : values_of(solvers, "env")) {
      for (const auto& variable : environment)
        by_position.emplace(variable.second.Mark().pos, variable.second);
    }
  }
  return by_position;
}

/// Replaces the values where they stand. Returns nothing unless each one appears literally in the
/// text, either bare or in quotes.
std::optional<std::string> replace_in_text(const std::string& text,
                                           const std::map<int, YAML::Node>& values) {
  std::string replaced;
  std::size_t done = 0;
  for (const auto& [position, value] : values) {
    const std::string_view rest =
        std::string_view(text).substr(std::min<std::size_t>(position, text.size()));
    const std::string quote(rest.starts_with('"') || rest.starts_with('\'') ? rest.substr(0, 1)
                                                                            : "");
    std::string written = quote;
    written.append(value.Scalar()).append(quote);
    if (!rest.starts_with(written) || value.Scalar().empty()) return std::nullopt;
    replaced.append(text, done, position - done).append(concealed(value.Scalar()));
    done = position + written.size();
  }
  return replaced.append(text, done);
}

}  // namespace

std::string conceal_environments(const std::string& campaign) {
  std::string text;
  for (Lines lines({}, campaign); const auto line = lines.next();) text.append(*line) += '\n';
  for (const YAML::Node& document : YAML::LoadAll(text)) {
    std::map<int, YAML::Node> values = environment_values(document);
    if (values.empty()) continue;
    std::optional<std::string> replaced = replace_in_text(text, values);
    Secrets secrets;
    for (auto& [position, value] : values) {
      secrets.add({{"", value.Scalar()}});
      value = concealed(value.Scalar());
    }
    if (!replaced) replaced = YAML::Dump(document) + '\n';
    secrets.mask(*replaced);
    return *replaced;
  }
  return campaign;
}

}  // namespace tourney::results
