# The campaign of `./bootstrap demo`, which generates the instances beside a copy of this file.
# A longer lookahead gives better tours, until an instance is too large for it to finish in time.
name: demo
instances:
  - files: instances/*.tsp
solvers:
  - greedy
  - {use: rollout, options: {lookahead: [1, 2, 3]}}
limits: {time: 0.4s}
