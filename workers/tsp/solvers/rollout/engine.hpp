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

namespace tourney::workers::tsp {

using Move = int;

/// A sequence of next moves, and what it is judged to lead to.
struct Choice {
  Length length{std::numeric_limits<std::int64_t>::max()};
  std::vector<Move> sequence;

  /// Shorter first, then lexicographically: the order in which rollout prefers them.
  friend std::strong_ordering operator<=>(const Choice&, const Choice&) = default;
};

/// What rollout needs of a problem.
template <class Problem>
concept RolloutProblem = requires(const Problem& problem, typename Problem::State& state,
                                  Move move) {
  /// Those to try; none once the state is complete. The base policy's own must be among them.
  { problem.moves(state) } -> std::same_as<std::vector<Move>>;
  problem.apply(state, move);
  { problem.steps_left(state) } -> std::same_as<std::size_t>;
  /// Follows the base policy to the end, and gives the cost.
  { problem.complete(state) } -> std::same_as<Length>;
  /// What a sequence is judged by. If `exact()`, that is the cost of completing it.
  { problem.estimate(state) } -> std::same_as<Length>;
  { problem.exact() } -> std::same_as<bool>;
  /// No state that follows from this one has a lower estimate.
  { problem.bound(state) } -> std::same_as<Length>;
};

/// Who works on a rollout, and until when.
struct Crew {
  Team& team;
  const Share& share;
  const std::atomic<bool>& stop;

  /// Whether the sequences that belong to a move are this process's to try.
  [[nodiscard]] bool owns(Move move) const {
    return share.count == 1 || move % share.count == share.index;
  }
};

/// One step's search for any problem: every sequence, less those that the bound rules out.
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
