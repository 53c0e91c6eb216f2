#include "orchestrator/farm/lost_task_log.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/text/words.hpp"
#include "results/store/results_lock.hpp"

// The log is only appended to. Each line is a sign and the digest of a task's label, and starts
// with its line break, so a line that a kill cuts short cannot spoil the next.

namespace tourney::orchestrator {
namespace {

constexpr std::string_view lost_task_file_kind = "suspects";
/// A count is cut to this so that it fits a byte. The scheduler gives a task up long before.
constexpr int max_losses = 100;

std::string key_of(const std::string& label) {
  return fmt::format("{:x}", Hasher().text(label).digest());
}

}  // namespace

LostTaskLog::LostTaskLog(const std::filesystem::path& results)
    : file_(
          Descriptor::open(companion(results, lost_task_file_kind), O_RDWR | O_CREAT | O_APPEND)) {
  const std::string text = file_.read_at(0, file_.size());
  for (const std::string_view line : split_words(text)) {
    const std::string key(line.substr(1));
    if ((losses_[key] += line.front() == '+' ? 1 : -1) == 0) losses_.erase(key);
  }
}

void LostTaskLog::reset(const std::filesystem::path& results) {
  std::error_code ignored;
  std::filesystem::remove(companion(results, lost_task_file_kind), ignored);
}

std::uint8_t LostTaskLog::losses(const std::string& label) const {
  const auto found = losses_.find(key_of(label));
  return static_cast<std::uint8_t>(
      found == losses_.end() ? 0 : std::clamp(found->second, 0, max_losses));
}

void LostTaskLog::append(char sign, const std::string& label) const {
  if (file_) file_.write(fmt::format("\n{}{}", sign, key_of(label)));
}

}  // namespace tourney::orchestrator
