# ../bonmin.yaml as it is in the keys of results of format 1. It is never run and must not change.
problem: minlp
proves: false
command: [bonmin, "{instance}", -AMPL]
options:
  bonmin.algorithm: B-BB
  bonmin.time_limit: "{time}"
  max_wall_time: "{time}"
  bonmin.allowable_fraction_gap: "{gap}"
  bonmin.allowable_gap: "{absolute_gap}"
  bonmin.random_generator_seed: "{seed}"
  constr_viol_tol: 1e-6
parse:
  minimises: true
  objective:
    - '^Cbc00(?:04|12|16)I Integer solution of (\S+)'
    - '^Cbc000[15]I .* best objective ([^\s,]+)'
  error: 'Unknown keyword|Invalid value|is not a valid|^Error evaluating'
  codes:
    feasible: [0-99, 421, 422]
    infeasible: 200-299
    unbounded: 300-399
    timeout: [410, 421]
    interrupted: [411, 422]
    error: 500-599
