# The supervisor starts once for each run and its size counts in the solver's peak memory, so it
# uses the standard library alone and is linked statically where the system allows.
add_executable(tourney-supervise process/supervisor/main.cpp process/supervisor/watch.cpp
                                 process/supervisor/wait_meter.cpp process/process_tree.cpp process/proc_files.cpp)
include(CheckLinkerFlag)
check_linker_flag(CXX -static TOURNEY_CAN_LINK_STATICALLY)
if(TOURNEY_CAN_LINK_STATICALLY AND NOT TOURNEY_SANITIZE)
  target_link_options(tourney-supervise PRIVATE -static LINKER:--gc-sections)
endif()

tourney_library(tourney_process FILES process/* namespace.hpp LINKS tourney_record Threads::Threads)
tourney_library(tourney_cores FILES cores/* LINKS tourney_process PkgConfig::HWLOC)
tourney_library(tourney_problem FILES problem/* LINKS tourney_process)
tourney_library(tourney_requests FILES requests/* LINKS tourney_problem tourney_models)
tourney_library(tourney_other FILES other/* LINKS tourney_problem)
# The farm links this alone, so that it can know no kind of task.
tourney_library(tourney_task FILES run/task.hpp LINKS tourney_process)
tourney_library(tourney_run FILES run/* LINKS tourney_task tourney_cores tourney_other tourney_requests tourney_secrets tourney_analysis)

# Loading the COIN-OR libraries takes longer than many a run, so what needs them is kept apart, for a
# program of its own. That is the search of `spatial`, and the part of `mtz` that calls Cbc.
tourney_library(tourney_tsp FILES tsp/* EXCEPT "/mtz/mtz\\." LINKS tourney_problem TBB::tbb)
target_compile_options(tourney_tsp PRIVATE $<$<CONFIG:Release>:-O3>)
tourney_library(tourney_minlp FILES minlp/*
                EXCEPT "/spatial/(tightening|symmetry|cuts|simplex|relaxation|heuristics|branching|search)/"
                LINKS tourney_problem Eigen3::Eigen pugixml::pugixml)
tourney_library(tourney_work FILES work/* LINKS tourney_tsp tourney_minlp tourney_other tourney_requests)
add_executable(tourney-work work/main.cpp)
target_link_libraries(tourney-work PRIVATE tourney_work)

tourney_library(tourney_clp FILES clp/* LINKS tourney_problem PkgConfig::CBC)
tourney_library(tourney_mtz FILES tsp/solvers/mtz/* LINKS tourney_tsp tourney_clp)
tourney_library(tourney_spatial FILES minlp/solvers/spatial/* LINKS tourney_minlp tourney_clp PkgConfig::IPOPT)
add_executable(tourney-coin work/coin_main.cpp)
target_link_libraries(tourney-coin PRIVATE tourney_mtz tourney_spatial tourney_work)
# Eigen is slow to compile, so its one user is not rebuilt with its neighbours.
set_source_files_properties(minlp/repair/saddle_system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# These declare what their neighbours define, so they are compiled without them.
set_source_files_properties(tsp/solvers/registry.cpp minlp/solvers/registry.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
