summary: SCIP, a global MINLP solver
problem: minlp
proves: true
install: run `./bootstrap solvers`, or install the conda-forge package `scip`
version: [--version]
command: [scip, "{instance}", -AMPL]

# With -AMPL, SCIP takes options from this file and nowhere else.
option_file: scip.set
option_format: "{name} = {value}"
options:
  limits/time: "{time}"
  limits/gap: "{gap}"
  limits/absgap: "{absolute_gap}"
  # SCIP must stop itself before we do, or it would never write its point.
  limits/memory: "{soft_memory_mb}"
  timing/clocktype: 2
  timing/reading: "TRUE"
  # Seed 1, the default, leaves SCIP as it comes.
  randomization/randomseedshift: "{seed_offset}"
  lp/threads: "{threads}"
  parallel/maxnthreads: "{threads}"

parse:
  table: {separator: "|", objective: primalbound, bound: dualbound}
  objective:
    - '^Primal Bound +: (\S+)'
    - '^feasible solution found by .* objective value (\S+)'
  bound: '^Dual Bound +: (\S+)'
  unsupported: 'unsupported construct in AMPL'
  unbounded: '^SCIP Status.*\[unbounded\]'
  infeasible_or_unbounded: '^SCIP Status.*\[infeasible or unbounded\]'
  memout: '^SCIP Status.*memory limit reached|std::bad_alloc'
  interrupted: '^SCIP Status.*(user interrupt|termination signal)'
  # SCIP would solve on without the option, and the run would be stored under a setting it never had.
  error: 'unknown parameter <|ERROR: [Ii]nvalid (parameter )?value|input error in file <scip\.set>'
  codes:
    feasible: [0-199, 400-449]
    infeasible: 200
    unbounded: 300-399
    infeasible_or_unbounded: 450
    memout: [410, 480]
    timeout: [402, 472]
