#include "results/report/run_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text/words.hpp"
#include "results/report/script_text.hpp"

namespace tourney::results {
namespace {

constexpr std::size_t max_listed = 100'000;
/// In bytes of the page, for the rows and for all else.
constexpr std::ptrdiff_t room_for_rows = 12'000'000;
constexpr std::ptrdiff_t room_for_details = 3'500'000;
constexpr std::ptrdiff_t room_for_drawings = 1'500'000;

/// To that many digits, which is all that the page shows.
double rounded(double value, int digits) {
  return parse_number(fmt::format("{:.{}g}", value, digits)).value_or(missing);
}

std::ptrdiff_t page_size(const Json& value) { return std::ssize(script_text(value)); }

/// Numbers texts, so that each is in the page once.
class Glossary {
 public:
  std::size_t operator()(const std::string& text) {
    const auto [entry, fresh] = numbers_.try_emplace(text, numbers_.size());
    if (fresh) bytes += page_size(texts.emplace_back(text));
    return entry->second;
  }

  Json texts = Json::array();
  std::ptrdiff_t bytes = 0;

 private:
  std::map<std::string, std::size_t> numbers_;
};

/// Its first and last lines.
std::string shortened(const std::string& log, std::size_t max) {
  if (log.size() <= max) return log;
  std::string_view head = std::string_view(log).substr(0, max / 3);
  std::string_view tail = std::string_view(log).substr(log.size() - 2 * max / 3);
  head = head.substr(0, head.rfind('\n'));
  if (const std::size_t end = tail.find('\n'); end + 1 < tail.size()) tail.remove_prefix(end + 1);
  return fmt::format("{}\n[... `tourney log` has the rest]\n{}", head, tail);
}

Json thinned(const History& history, std::size_t max) {
  Json rows = Json::array();
  const std::size_t stride = 1 + history.size() / max;
  for (std::size_t index = 0; index < history.size(); ++index) {
    if (index % stride != 0 && index + 1 < history.size()) continue;
    const auto& [time, bounds] = history[index];
    rows.push_back({rounded(time.count(), 4), rounded(bounds.lb, 9), rounded(bounds.ub, 9)});
  }
  return rows;
}

void add_drawings(const std::map<std::uint32_t, std::vector<std::size_t>>& rows_by_instance,
                  const std::vector<const StoredRun*>& listed, const Results& results,
                  const Illustrator& illustrator, Json& list) {
  std::vector<Illustrator::Order> orders;
  for (const auto& [instance, rows] : rows_by_instance) {
    Illustrator::Order& order =
        orders.emplace_back(Illustrator::Order{&results.instances[instance], {}});
    for (const std::size_t row : rows)
      order.solutions.push_back(results.detail(*listed[row]).solution);
  }
  if (orders.empty()) return;
  std::vector<Drawing> drawings = illustrator.draw(orders);
  auto drawing = drawings.begin();
  for (const auto& [instance, rows] : rows_by_instance) {
    Drawing& drawn = *drawing++;
    if (drawn.x.empty()) continue;
    // On a grid that keeps the shape.
    const auto [left, right] = std::ranges::minmax(drawn.x);
    const auto [bottom, top] = std::ranges::minmax(drawn.y);
    const double unit = std::max({right - left, top - bottom, 1e-300}) / 9999;
    Json points = Json::array();
    for (std::size_t point = 0; point < drawn.x.size(); ++point) {
      points.push_back({std::lround((drawn.x[point] - left) / unit),
                        std::lround((drawn.y[point] - bottom) / unit)});
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
      list["lines"][std::to_string(rows[index])] = {list["maps"].size(), drawn.solutions[index]};
    }
    list["maps"].push_back(std::move(points));
  }
}

void add_details(const std::vector<const StoredRun*>& listed, const Results& results,
                 const Illustrator& illustrator, Json& list) {
  const auto share = static_cast<std::size_t>(
      std::clamp<std::ptrdiff_t>(room_for_details / (1 + std::ssize(listed)), 900, 12'000));
  std::ptrdiff_t room = room_for_details;
  std::ptrdiff_t canvas = room_for_drawings;
  std::map<std::uint32_t, std::vector<std::size_t>> to_draw;
  for (std::size_t row = 0; row < listed.size(); ++row) {
    const StoredRun& run = *listed[row];
    if (room > 0 && run.location.log.size + run.location.history.size > 0) {
      const RunDetail detail = results.detail(run);
      room -=
          page_size(list["details"][std::to_string(row)] = {shortened(detail.log, share * 2 / 3),
                                                            thinned(detail.history, share / 90)});
    }
    const auto points = static_cast<std::ptrdiff_t>(run.location.solution.size);
    const std::ptrdiff_t size = 30 + points * (to_draw.contains(run.instance_index) ? 6 : 18);
    if (run.verified && points > 0 && points <= 20'000 && size <= canvas && illustrator.can_draw &&
        illustrator.can_draw(results.instances[run.instance_index])) {
      canvas -= size;
      to_draw[run.instance_index].push_back(row);
    }
  }
  add_drawings(to_draw, listed, results, illustrator, list);
}

}  // namespace

Json run_list(const Analysis& analysis, const Illustrator& illustrator) {
  const Results& results = analysis.results;
  std::vector<const StoredRun*> listed = addresses_of(results.runs);
  std::stable_partition(listed.begin(), listed.end(), [&](const StoredRun* run) {
    const Status status = analysis.audited.status(results, *run);
    return status == Status::wrong || status == Status::failed;
  });
  Json list{{"rows", Json::array()},
            {"details", Json::object()},
            {"maps", Json::array()},
            {"lines", Json::object()},
            {"total", listed.size()}};
  Glossary glossary;
  std::ptrdiff_t bytes = 0;
  for (const StoredRun* run : listed) {
    if (bytes + glossary.bytes > room_for_rows || list["rows"].size() == max_listed) break;
    const std::string& note = analysis.audited.verdict(results, *run).note(*run);
    bytes += 1 + page_size(list["rows"].emplace_back(Json{
                     glossary(run->instance), glossary(run->solver), run->seed,
                     glossary(name_of(analysis.audited.status(results, *run))),
                     rounded(run->time.count(), 4), rounded(run->objective(), 10),
                     rounded(run->dual_bound(), 10),
                     rounded(run->bounds.relative_gap(run->sense), 3), rounded(run->given_kpi, 6),
                     run->verified ? 1 : 0, glossary(run->host), glossary(note.substr(0, 300))}));
  }
  listed.resize(list["rows"].size());
  list["texts"] = std::move(glossary.texts);
  add_details(listed, results, illustrator, list);
  return list;
}

}  // namespace tourney::results
