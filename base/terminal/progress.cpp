#include "base/terminal/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/terminal/console.hpp"

namespace tourney::base {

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
    // Large instances go first, so the pace of the later half of the work says more.
    const auto [count, time] = *std::prev(std::ranges::upper_bound(
        milestones_, done / 2, {}, &std::pair<std::size_t, Seconds>::first));
    progress_.left = (progress_.elapsed - time) * static_cast<double>(progress_.total - done) /
                     static_cast<double>(done - count);
  }
  if (on_terminal()) {
    constexpr std::size_t width = 16;
    const std::size_t filled = progress_.total == 0 ? width : width * done / progress_.total;
    show_bar(fmt::format("[{}{}] {}", std::string(filled, '#'), std::string(width - filled, '.'),
                         describe(progress_))
                 .substr(0, 79));
  } else if (progress_.elapsed >= next_line_) {
    notify(describe(progress_));
    next_line_ = progress_.elapsed + std::clamp(progress_.elapsed / 4, Seconds(5), Seconds(300));
  }
  return progress_;
}

TOURNEY_ENCODE(Progress, stage, done, total, workers, elapsed, left);

}  // namespace tourney::base
