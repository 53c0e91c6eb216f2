#include "base/terminal/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "base/tables/print.hpp"
#include "base/text/input_error.hpp"

namespace tourney::base {
namespace {

bool bar_shown = false;

/// Erases the progress bar and writes `text`. Errors are ignored, because a terminal that has gone
/// away is no reason to end a campaign.
void write_after_bar(const std::string& text) {
  std::fputs(((bar_shown ? "\r\033[K" : "") + text).c_str(), stderr);
}

}  // namespace

bool on_terminal() {
  static const bool watched = [] {
    if (std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr) return ::isatty(STDERR_FILENO) != 0;
    std::error_code ignored;
    const std::string target =
        std::filesystem::read_symlink(fmt::format("/proc/{}/fd/2", ::getppid()), ignored);
    return target.starts_with("/dev/pts/") || target.starts_with("/dev/tty");
  }();
  return watched;
}

void notify(std::string_view message) {
  write_after_bar(printable(message) + '\n');
  bar_shown = false;
}

void show_bar(std::string_view bar) {
  write_after_bar(std::string(bar));
  bar_shown = !bar.empty();
}

int report_error(const std::exception& error) {
  notify(std::string("tourney: ") + error.what());
  return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
}

}  // namespace tourney::base
