#include "workers/tsp/solvers/rollout/engine.hpp"

namespace tourney::workers::tsp {

bool agree(Choice& choice, int lookahead, const Crew& crew) {
  if (!crew.share.min) return crew.stop;
  // The processes keep the lexicographically smallest message: a flag, the length and the moves.
  // That of a stopped process sorts first, so all learn of the stop in the step's one exchange.
  std::vector<std::int64_t> message{crew.stop ? 0 : 1, choice.length.value};
  message.insert(message.end(), choice.sequence.begin(), choice.sequence.end());
  message.resize(2 + lookahead, -1);
  crew.share.min(message);
  choice = {{message[1]}, {}};
  for (auto entry = message.begin() + 2; entry != message.end() && *entry >= 0; ++entry) {
    choice.sequence.push_back(static_cast<Move>(*entry));
  }
  return message[0] == 0;
}

}  // namespace tourney::workers::tsp
