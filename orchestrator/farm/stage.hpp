#pragma once

#include <optional>
#include <string>

#include "orchestrator/farm/messages.hpp"

namespace tourney::orchestrator {

/// Tasks that can be done in any order, numbered from 0. Its calls come from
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

  /// The task to start in that place; asked once for each place, in order, when its turn has come.
  virtual std::size_t at(std::size_t position) { return position; }
  /// How long a task may run. It is asked when the task starts, and whenever its worker calls.
  virtual Seconds cap(std::size_t /*index*/) { return Seconds(infinity); }

  /// Once for each task at most, and never with a TaskError. When it returns, the outcome must be
  /// safe: the worker is then told to forget it.
  virtual void finish(std::size_t index, Outcome outcome) = 0;
  /// The outcome to record for a task that keeps killing its worker, if it can have one.
  [[nodiscard]] virtual std::optional<Outcome> lethal_outcome(std::size_t /*index*/) const {
    return std::nullopt;
  }
  /// Several times a second.
  virtual void tick() {}
};

}  // namespace tourney::orchestrator
