# Four methods on three small instances. `tourney show configs/tsplib-study.h5 runs` has the table.
# Point the two paths at your own copy of TSPLIB.
name: tsplib-study
instances:
  - files: ../../shared/data/tsplib/tsp/{bayg29,bays29,ulysses16}.tsp
    reference: ../../shared/data/tsplib/solutions
solvers:
  - mtz
  - greedy
  - {name: rollout, use: rollout, options: {lookahead: 2}}
  - acs
limits: {time: 10m}
learn: false
