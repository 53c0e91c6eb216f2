#include "workers/tsp/solvers/rollout/engine.hpp"

namespace tourney::workers::tsp {

bool agree(Choice& choice, int lookahead, const Crew& crew) {
  if (!crew.share.min) return crew.stop;
  // A process that has stopped sorts first, so all hear of it in the step's one exchange.
  std::vector<std::int64_t> words{crew.stop ? 0 : 1, choice.length.value};
  words.insert(words.end(), choice.sequence.begin(), choice.sequence.end());
  words.resize(2 + lookahead, -1);
  crew.share.min(words);
  choice = {{words[1]}, {}};
  for (auto word = words.begin() + 2; word != words.end() && *word >= 0; ++word) {
    choice.sequence.push_back(static_cast<Move>(*word));
  }
  return words[0] == 0;
}

}  // namespace tourney::workers::tsp
