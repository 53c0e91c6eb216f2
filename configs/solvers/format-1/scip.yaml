# ../scip.yaml as it is in the keys of results of format 1. It is never run and must not change.
problem: minlp
proves: true
command: [scip, "{instance}", -AMPL]
option_file: scip.set
option_format: "{name} = {value}"
options:
  limits/time: "{time}"
  limits/gap: "{gap}"
  limits/absgap: "{absolute_gap}"
  limits/memory: "{memory_mb}"
  timing/clocktype: 2
  timing/reading: "TRUE"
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
  memout: '^SCIP Status.*memory limit reached|std::bad_alloc'
  interrupted: '^SCIP Status.*(user interrupt|termination signal)'
  error: 'unknown parameter <|ERROR: [Ii]nvalid (parameter )?value|input error in file <scip\.set>'
  codes:
    feasible: [0-199, 400-449]
    infeasible: 200
    unbounded: 300
    timeout: [402, 472]
