# ../ipopt.yaml as it is in the keys of results of format 1. It is never run and must not change.
problem: minlp
proves: false
declines: [integers, sos]
command: [ipopt, "{instance}", -AMPL]
options:
  max_wall_time: "{time}"
  constr_viol_tol: 1e-6
parse:
  error: 'Unknown keyword|Invalid value|is not a valid|^Error evaluating'
  codes:
    feasible: 0
    infeasible: 200-299
    unbounded: 300-399
    timeout: [401, 402]
    interrupted: 403
