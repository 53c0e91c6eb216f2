instances: [cusp.mod, ray.mod]
solvers:
  - scip
  - {name: variant, use: scip, options: {separating/maxrounds: 0}}
  - {name: loose, command: [./loose, "{solution}"], env: {KEY: licence-4711}}
limits: {time: 10}
