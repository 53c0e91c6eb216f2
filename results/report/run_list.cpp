#include "results/report/run_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text/words.hpp"
#include "results/report/script_text.hpp"

namespace tourney::results {
namespace {

/// A browser still sorts and filters this many rows quickly.
constexpr std::size_t max_listed = 100'000;
/// These are the bytes of the page that each part may take, so that a report can still be mailed.
constexpr std::ptrdiff_t room_for_rows = 12'000'000;
constexpr std::ptrdiff_t room_for_details = 3'500'000;
constexpr std::ptrdiff_t room_for_drawings = 1'500'000;

/// Runs share the room for details equally, within these limits. Less would show nothing useful, so
/// with many runs the later ones get none. The log takes two thirds of a share.
constexpr std::ptrdiff_t min_detail_bytes = 900;
constexpr std::ptrdiff_t max_detail_bytes = 12'000;
/// The history takes the other third, at about 30 bytes for each entry.
constexpr std::size_t share_per_history_entry = 90;
/// A note is cut to this length, since it must fit a cell of the table.
constexpr std::size_t max_note_bytes = 300;

/// These estimate the size of a drawing. An instance's coordinates are stored with its first one.
constexpr std::ptrdiff_t bytes_per_drawing = 30;
constexpr std::ptrdiff_t bytes_per_index = 6;
constexpr std::ptrdiff_t bytes_per_index_and_point = 18;
/// A tour with more points than this would be a blot on the screen.
constexpr std::ptrdiff_t max_drawn_points = 20'000;
/// Coordinates are rounded to integers up to this, which is finer than a screen and takes four
/// digits.
constexpr double grid_size = 9999;
/// This avoids a division by zero if all points coincide.
constexpr double min_extent = 1e-300;

/// Rounds `value` to the significant digits that the page shows, as more would only take up room.
double rounded(double value, int digits) {
  return parse_number(fmt::format("{:.{}g}", value, digits)).value_or(missing);
}

std::ptrdiff_t page_size(const Json& value) { return std::ssize(script_text(value)); }

/// Gives each distinct text a number, so that the page holds it only once.
class TextPool {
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

/// Returns the first and last lines of a long log. The end gets more room, as it has the outcome.
std::string shortened(const std::string& log, std::size_t max_bytes) {
  if (log.size() <= max_bytes) return log;
  std::string_view head = std::string_view(log).substr(0, max_bytes / 3);
  std::string_view tail = std::string_view(log).substr(log.size() - 2 * max_bytes / 3);
  head = head.substr(0, head.rfind('\n'));
  if (const std::size_t end = tail.find('\n'); end + 1 < tail.size()) tail.remove_prefix(end + 1);
  return fmt::format("{}\n[... `tourney log` has the rest]\n{}", head, tail);
}

/// Returns about `max_entries` evenly spread entries at most, always including the last.
Json thinned(const History& history, std::size_t max_entries) {
  Json rows = Json::array();
  const std::size_t stride = 1 + history.size() / max_entries;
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
    // Both axes are scaled alike, so that the drawing keeps its shape.
    const auto [left, right] = std::ranges::minmax(drawn.x);
    const auto [bottom, top] = std::ranges::minmax(drawn.y);
    const double unit = std::max({right - left, top - bottom, min_extent}) / grid_size;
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
  const auto share = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(
      room_for_details / (1 + std::ssize(listed)), min_detail_bytes, max_detail_bytes));
  std::ptrdiff_t room = room_for_details;
  std::ptrdiff_t drawing_room = room_for_drawings;
  std::map<std::uint32_t, std::vector<std::size_t>> to_draw;
  for (std::size_t row = 0; row < listed.size(); ++row) {
    const StoredRun& run = *listed[row];
    if (room > 0 && run.location.log.size + run.location.history.size > 0) {
      const RunDetail detail = results.detail(run);
      room -= page_size(list["details"][std::to_string(row)] = {
                            shortened(detail.log, share * 2 / 3),
                            thinned(detail.history, share / share_per_history_entry)});
    }
    const auto points = static_cast<std::ptrdiff_t>(run.location.solution.size);
    const std::ptrdiff_t size = bytes_per_drawing + points * (to_draw.contains(run.instance_index)
                                                                  ? bytes_per_index
                                                                  : bytes_per_index_and_point);
    if (run.verified && points > 0 && points <= max_drawn_points && size <= drawing_room &&
        illustrator.can_draw && illustrator.can_draw(results.instances[run.instance_index])) {
      drawing_room -= size;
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
  TextPool pool;
  std::ptrdiff_t bytes = 0;
  for (const StoredRun* run : listed) {
    if (bytes + pool.bytes > room_for_rows || list["rows"].size() == max_listed) break;
    const std::string& note = analysis.audited.verdict(results, *run).note(*run);
    // The values must be in the order of RUN_COLUMNS in page/runs.js.
    const Json& row = list["rows"].emplace_back(
        Json{pool(run->instance), pool(run->solver), run->seed,
             pool(name_of(analysis.audited.status(results, *run))), rounded(run->time.count(), 4),
             rounded(run->objective(), 10), rounded(run->dual_bound(), 10),
             rounded(run->bounds.relative_gap(run->sense), 3), rounded(run->given_kpi, 6),
             run->verified ? 1 : 0, pool(run->host), pool(note.substr(0, max_note_bytes))});
    bytes += 1 + page_size(row);
  }
  listed.resize(list["rows"].size());
  list["texts"] = std::move(pool.texts);
  add_details(listed, results, illustrator, list);
  return list;
}

}  // namespace tourney::results
