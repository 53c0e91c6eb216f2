instances: [a.tsp]
solvers:
  - greedy
  - dp
  - {name: last, command: [./last, "{solution}"]}
limits: {time: 100}
