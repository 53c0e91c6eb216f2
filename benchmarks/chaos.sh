#!/bin/sh
# chaos.sh [KILLS [SEED]]: the chaos test as a long sweep. Needs `./bootstrap benchmarks`.
TOURNEY_CHAOS_KILLS=${1:-200} TOURNEY_CHAOS_SEED=${2:-1} \
  exec "$(dirname "$0")/../build/bin/end_to_end-tests" --gtest_filter='Chaos.*'
