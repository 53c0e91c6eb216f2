#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <functional>
#include <limits>
#include <mutex>
#include <vector>

#include "workers/problem/solve_context.hpp"
#include "workers/tsp/model/cities.hpp"
#include "workers/tsp/solvers/rollout/team.hpp"

// The rollout algorithm of Bertsekas, Tsitsiklis and Wu (1997), for any problem that is solved move
// by move. At each step it tries every short sequence of moves, completes each with a base policy,
// and makes the first move of the best. With exact completions the result is never worse than the
// base policy's own.

namespace tourney::workers::tsp {

using Move = int;

/// Holds a sequence of next moves, and the length that it is judged to lead to.
struct Choice {
  Length length{std::numeric_limits<std::int64_t>::max()};
  std::vector<Move> sequence;

  /// Rollout prefers the shorter choice, and among equals the lexicographically first.
  friend std::strong_ordering operator<=>(const Choice&, const Choice&) = default;
};

/// States what rollout needs of a problem.
template <class Problem>
concept RolloutProblem = requires(const Problem& problem, typename Problem::State& state,
                                  Move move) {
  /// Returns the moves to try, which include the base policy's own. A complete state has none.
  { problem.moves(state) } -> std::same_as<std::vector<Move>>;
  problem.apply(state, move);
  { problem.steps_left(state) } -> std::same_as<std::size_t>;
  /// Follows the base policy to the end, and gives the cost.
  { problem.complete(state) } -> std::same_as<Length>;
  /// Returns what a sequence is judged by. If `exact()` is true, that is the cost of completing it.
  { problem.estimate(state) } -> std::same_as<Length>;
  { problem.exact() } -> std::same_as<bool>;
  /// No state that follows from this one has a lower estimate.
  { problem.bound(state) } -> std::same_as<Length>;
};

/// Names the threads and the processes that work on a rollout, and the flag that stops them.
struct Crew {
  Team& team;
  const Share& share;
  const std::atomic<bool>& stop;

  /// Tells whether this process tries the sequences that belong to a move.
  [[nodiscard]] bool owns(Move move) const {
    return share.count == 1 || move % share.count == share.index;
  }
};

/// Searches one step of any problem. It tries every sequence that the bound does not rule out.
template <RolloutProblem Problem>
class SequenceSearch {
 public:
  using State = typename Problem::State;
  SequenceSearch(const Problem& problem, int lookahead, Crew crew)
      : problem_(problem), lookahead_(lookahead), crew_(crew) {}

  Choice operator()(const State& state, Length known) {
    best_ = {};
    limit_ = known.value;
    std::vector<Move> moves = problem_.moves(state);
    std::erase_if(moves, [&](Move move) { return !crew_.owns(move); });
    crew_.team.for_each(moves.size(), 1, [&](std::size_t index, int) {
      std::vector<Move> sequence;
      explore(state, moves[index], sequence);
    });
    return best_;
  }

 private:
  void explore(const State& before, Move move, std::vector<Move>& sequence) {
    if (crew_.stop) return;
    State state = before;
    problem_.apply(state, move);
    if (problem_.bound(state).value > limit_) return;
    sequence.push_back(move);
    const std::vector<Move> moves =
        std::ssize(sequence) < lookahead_ ? problem_.moves(state) : std::vector<Move>{};
    for (const Move next : moves) explore(state, next, sequence);
    if (moves.empty()) offer(problem_.estimate(state), sequence);
    sequence.pop_back();
  }

  void offer(Length length, const std::vector<Move>& sequence) {
    if (length.value > limit_) return;
    const std::lock_guard lock(guard_);
    best_ = std::min(best_, {length, sequence});
    limit_ = best_.length.value;
  }

  const Problem& problem_;
  int lookahead_;
  Crew crew_;
  std::mutex guard_;
  Choice best_;
  std::atomic<std::int64_t> limit_;
};

/// Makes `choice` the best of all processes', and returns whether any of them has been told to
/// stop. If one has, only its choice comes back.
bool agree(Choice& choice, int lookahead, const Crew& crew);

/// At each step, takes the first move of the best sequence that `search(state, known)` finds, where
/// `known` is a length that some sequence reaches. Returns a complete state: if it is stopped, the
/// best that it has seen.
template <RolloutProblem Problem, class Search>
typename Problem::State roll_out(const Problem& problem, typename Problem::State state,
                                 Search& search, int lookahead, const Crew& crew,
                                 const std::function<void(Length)>& improved) {
  auto base = state;
  Length shortest = problem.complete(base);
  if (improved && problem.exact()) improved(shortest);
  // The best solution seen is the completion of the first state with these moves.
  auto best = state;
  std::vector<Move> taken;
  std::vector<Move> opening;
  bool stopped = false;
  for (std::size_t steps = problem.steps_left(state); steps > 0 && !stopped; --steps) {
    Choice choice =
        crew.stop ? Choice{} : search(state, problem.exact() ? shortest : Choice{}.length);
    stopped = agree(choice, lookahead, crew);
    if (choice.sequence.empty() || (problem.exact() && choice.length > shortest)) break;
    if (improved && problem.exact() && choice.length < shortest) improved(choice.length);
    if (problem.exact()) shortest = choice.length;
    opening = taken;
    opening.insert(opening.end(), choice.sequence.begin(), choice.sequence.end());
    taken.push_back(choice.sequence.front());
    problem.apply(state, taken.back());
  }
  for (const Move move : opening) problem.apply(best, move);
  const Length length = problem.complete(best);
  if (problem.exact()) return best;
  const bool fall_back = stopped && shortest < length;
  if (improved) improved(fall_back ? shortest : length);
  return fall_back ? base : best;
}

}  // namespace tourney::workers::tsp
