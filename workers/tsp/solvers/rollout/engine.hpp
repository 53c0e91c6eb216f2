#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "workers/problem/solve_context.hpp"
#include "workers/tsp/model/cities.hpp"
#include "workers/tsp/solvers/team.hpp"

// The rollout algorithm of Bertsekas, Tsitsiklis and Wu (1997), for any problem that is solved move
// by move. At each step it tries every short sequence of moves, completes each with a base policy,
// and makes the first move of the best. With exact completions the result is never worse than the
// base policy's own.

namespace tourney::workers::tsp {

using Move = int;

/// Holds a sequence of next moves, and the length that it is judged to lead to.
struct Choice {
  /// The sequence starts after this many further moves of the plan.
  int delay = 0;
  Length length{std::numeric_limits<std::int64_t>::max()};
  std::vector<Move> sequence;

  /// Rollout prefers the earlier choice, then the shorter, then the lexicographically first.
  friend std::strong_ordering operator<=>(const Choice&, const Choice&) = default;
};

/// Counts what a search does.
struct Effort {
  /// This many sequences were judged.
  std::int64_t sequences = 0;
  /// This many moves of their completions were made by the base policy, and not reused.
  std::int64_t searched = 0;

  Effort& operator+=(const Effort& other) {
    sequences += other.sequences;
    searched += other.searched;
    return *this;
  }
};

/// Describes one process's part in a round, which is one search and one exchange of messages.
struct Round {
  /// The round settled this many steps.
  int steps = 0;
  Effort effort;
  /// The process sent one message of this size to the others. It is 0 if the process is alone.
  std::size_t message_bytes = 0;
};

/// Names the threads and the processes that work on a rollout, and the flag that stops them.
struct Crew {
  Team& team;
  const Share& share;
  const std::atomic<bool>& stop;
  /// Each process was asked to use this many threads. Its team may have fewer.
  std::size_t threads = 1;

  [[nodiscard]] bool stopped() const { return stop.load(std::memory_order_relaxed); }
};

/// Returns one of `count` hands into which `moves` are dealt. Each hand gets a few unbroken blocks,
/// since moves that stand together have many completions in common.
std::vector<Move> deal(std::span<const Move> moves, std::size_t hand, std::size_t count,
                       std::size_t blocks_per_hand);

/// Says which sequences a step tries, and how it judges them.
struct SearchShape {
  std::size_t lookahead = 1;
  /// A state has at most this many moves to try.
  std::size_t breadth = 1;
  /// An estimate makes at most this many moves.
  std::size_t horizon = 0;
  /// It is true if an estimate is the cost of completing a state with the base policy.
  bool exact = true;
};

/// Searches this process's share of the sequences.
class StepSearch {
 public:
  virtual ~StepSearch() = default;

  /// Returns the best sequence after the moves `taken`, which extend those of the last call. The
  /// best solution so far goes on with `planned`, and then with the base policy. Sequences that are
  /// longer than it may be passed over. Once the crew is told to stop it returns the best that it
  /// has seen, perhaps nothing, and is not called again.
  virtual Choice operator()(std::span<const Move> taken, const Choice& planned) = 0;

  /// A search may look at later steps too, and return a delayed choice if the earlier steps all
  /// keep to the plan. Then this returns the moves of the plan, at least as many as the delay.
  [[nodiscard]] virtual std::span<const Move> plan() const { return {}; }

  /// Returns the effort since it was last called.
  virtual Effort take_effort() = 0;
};

/// Describes a rollout to the engine.
struct Course {
  std::size_t steps = 0;
  std::size_t lookahead = 1;
  /// This is the base policy's own length, or nothing if sequences are judged by estimates.
  std::optional<Length> base;
  /// It is called with each exact length that is shorter than all before.
  std::function<void(Length)> improved;
  std::function<void(const Round&)> record;
};

struct Opening {
  /// The base policy completes these moves to the solution.
  std::vector<Move> moves;
  bool stopped = false;
};

/// At each step, takes the first move of the best sequence that any process finds. All processes
/// return the same opening.
Opening roll_out(const Course& course, StepSearch& search, const Crew& crew);

}  // namespace tourney::workers::tsp
