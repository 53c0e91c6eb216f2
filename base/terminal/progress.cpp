#include "base/terminal/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/terminal/console.hpp"

namespace tourney::base {
namespace {

/// The bar and its text must fit a terminal of 80 columns, as a line that wraps cannot be erased.
constexpr std::size_t bar_width = 16;
constexpr std::size_t line_width = 79;
/// Lines in a log are a quarter of the elapsed time apart, within these limits. That keeps the log
/// of a long campaign short, and still shows that it is alive.
constexpr Seconds min_log_interval{5};
constexpr Seconds max_log_interval{300};
constexpr int log_interval_divisor = 4;

}  // namespace

std::string describe(const Progress& progress) {
  const auto rounded = [](Seconds time) {
    return format_duration(Seconds(std::ceil(time.count())));
  };
  return fmt::format(
      "{}/{} {} ({}%), {} elapsed{}", progress.done, progress.total, progress.stage,
      progress.total == 0 ? 100 : 100 * progress.done / progress.total, rounded(progress.elapsed),
      std::isnan(progress.left.count()) ? ""
                                        : fmt::format(", about {} left", rounded(progress.left)));
}

ProgressDisplay::ProgressDisplay(std::string stage, std::size_t total)
    : progress_{.stage = std::move(stage), .total = total} {}

ProgressDisplay::~ProgressDisplay() { show_bar(""); }

const Progress& ProgressDisplay::update(std::size_t done, int workers) {
  progress_.done = done;
  progress_.workers = workers;
  progress_.elapsed = clock_.elapsed();
  if (done > milestones_.back().first) milestones_.emplace_back(done, progress_.elapsed);
  if (done > 0) {
    // Large instances go first, so the later half of the finished tasks predicts the pace best.
    const auto [count, time] = *std::prev(std::ranges::upper_bound(
        milestones_, done / 2, {}, &std::pair<std::size_t, Seconds>::first));
    progress_.left = (progress_.elapsed - time) * static_cast<double>(progress_.total - done) /
                     static_cast<double>(done - count);
  }
  if (on_terminal()) {
    const std::size_t filled =
        progress_.total == 0 ? bar_width : bar_width * done / progress_.total;
    show_bar(fmt::format("[{}{}] {}", std::string(filled, '#'),
                         std::string(bar_width - filled, '.'), describe(progress_))
                 .substr(0, line_width));
  } else if (progress_.elapsed >= next_line_) {
    notify(describe(progress_));
    next_line_ = progress_.elapsed + std::clamp(progress_.elapsed / log_interval_divisor,
                                                min_log_interval, max_log_interval);
  }
  return progress_;
}

TOURNEY_ENCODE(Progress, stage, done, total, workers, elapsed, left);

}  // namespace tourney::base
