#include "workers/run/output_log.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tourney::workers {

void OutputLog::append(std::string_view piece) {
  total_ += piece.size();
  const std::size_t for_head = std::min(piece.size(), head_size - head_.size());
  head_ += piece.substr(0, for_head);
  tail_ += piece.substr(for_head);
  // Trimming moves the whole tail, so it waits until several tails' worth have piled up.
  constexpr std::size_t max_untrimmed = 4 * tail_size;
  if (tail_.size() > max_untrimmed) tail_.erase(0, tail_.size() - tail_size);
}

std::string OutputLog::text() const {
  if (total_ <= head_size + tail_size) return head_ + tail_;
  return fmt::format("{}\n[... {} bytes left out ...]\n{}", head_, total_ - head_size - tail_size,
                     std::string_view(tail_).substr(tail_.size() - tail_size));
}

}  // namespace tourney::workers
