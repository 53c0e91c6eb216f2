#include "orchestrator/fetch/optima_page.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <map>

#include "base/text/words.hpp"

namespace tourney::orchestrator {
namespace {

struct PublishedValue {
  std::string value;
  std::string remark;
};

/// Strips the page's markup, and returns each "name : value (remark)" under its name in lower case.
std::multimap<std::string, PublishedValue> published_values(std::string page) {
  // A tag that is never closed must not swallow the entries after it.
  static const RE2 markup(R"((?:(?s:<!--.*?-->)|<[^<>]*>|&nbsp;|\s)+)", RE2::Latin1);
  static const RE2 entry(R"((\w+) ?: ?(\d+|\[ ?\d+ ?, ?\d+ ?\])(?: ?\(([ -~]*?)\))?)", RE2::Latin1);
  RE2::GlobalReplace(&page, markup, " ");
  std::multimap<std::string, PublishedValue> values;
  re2::StringPiece rest(page);
  std::string name;
  for (PublishedValue found;
       RE2::FindAndConsume(&rest, entry, &name, &found.value, &found.remark);) {
    values.emplace(lower_case(name), found);
  }
  return values;
}

/// Returns why the published value does not measure this instance's tours, or "" if it does.
std::string mismatch_reason(const PublishedValue& published, const TsplibHeader& instance) {
  // linhp318's is the length of a path, so every true bound on its tours would seem refuted.
  if (instance.fixed_edges) return "leaves out the fixed edges";
  // dsj1000 has one value for EUC_2D and one for CEIL_2D.
  static const RE2 distances(R"([A-Z]+_[23]D)");
  if (RE2::FullMatch(published.remark, distances) && published.remark != instance.distances) {
    return fmt::format("is for {} distances", published.remark);
  }
  return "";
}

}  // namespace

std::string optima_as_lines(std::string page, const std::vector<TsplibHeader>& instances) {
  const auto values = published_values(std::move(page));
  std::string lines;
  for (const TsplibHeader& instance : instances) {
    std::string key = lower_case(instance.name);
    // kro124p is listed as kro124.
    if (!values.contains(key) && key.ends_with('p')) key.pop_back();
    for (auto [each, end] = values.equal_range(key); each != end; ++each) {
      const std::string line = fmt::format("{} : {}", instance.name, each->second.value);
      const std::string reason = mismatch_reason(each->second, instance);
      lines += reason.empty() ? line + '\n' : fmt::format("# {} {}\n", line, reason);
    }
  }
  return lines;
}

}  // namespace tourney::orchestrator
