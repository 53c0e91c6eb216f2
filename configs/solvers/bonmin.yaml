summary: Bonmin, a local MINLP solver
problem: minlp
# On a nonconvex model neither its "Optimal" nor its "Infeasible" is a proof.
proves: false
# It aborts on these.
declines: [complementarity, logical, rounding]
install: run `./bootstrap solvers`, or install the conda-forge package `coin-or-bonmin`
version: [-v]
command: [bonmin, "{instance}", -AMPL]

options:
  bonmin.algorithm: B-BB
  # Bonmin's own limit is in CPU time and does not stop an NLP solve; the next one is Ipopt's.
  bonmin.time_limit: "{time}"
  max_wall_time: "{time}"
  bonmin.allowable_fraction_gap: "{gap}"
  bonmin.allowable_gap: "{absolute_gap}"
  bonmin.random_generator_seed: "{seed}"
  # The default of 1e-4 would let points through that fail verification.
  constr_viol_tol: 1e-6

parse:
  minimises: true
  objective:
    - '^Cbc00(?:04|12|16)I Integer solution of (\S+)'
    - '^Cbc000[15]I .* best objective ([^\s,]+)'
  unsupported: 'function \S+ not available'
  error: 'Unknown keyword|Invalid value|is not a valid|^Error evaluating'
  codes:
    feasible: [0-99, 421, 422]
    infeasible: 200-299
    unbounded: 300-399
    timeout: [410, 421]
    interrupted: [411, 422]
    error: 500-599
