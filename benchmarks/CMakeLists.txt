add_executable(rollout-benchmark rollout_benchmark.cpp)
target_link_libraries(rollout-benchmark PRIVATE tourney_tsp)
target_compile_options(rollout-benchmark PRIVATE $<$<CONFIG:Release>:-O3>)

add_executable(learner-benchmark learner_benchmark.cpp)
target_link_libraries(learner-benchmark PRIVATE tourney_models tourney_exchange)
