#pragma once

#include <optional>
#include <string>

#include "orchestrator/farm/messages.hpp"

namespace tourney {

/// Tasks that can be done in any order, numbered from 0 in the order preferred. Its calls come from
/// the coordinator's message loop, so they must be quick.
class Stage {
 public:
  virtual ~Stage() = default;

  /// What it counts, in the plural.
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] virtual Task task(std::size_t index) const = 0;
  /// The same in every start of a campaign, and different for each of its tasks.
  [[nodiscard]] virtual std::string label(std::size_t index) const = 0;

  /// Once for each task at most, and never with a Trouble. When it returns, the outcome must be
  /// safe: the worker is then told to forget it.
  virtual void finish(std::size_t index, Outcome outcome) = 0;
  /// The outcome to record for a task that keeps killing its worker, if it can have one.
  [[nodiscard]] virtual std::optional<Outcome> lethal_outcome(std::size_t /*index*/) const {
    return std::nullopt;
  }
  /// Several times a second.
  virtual void tick() {}
};

}  // namespace tourney
