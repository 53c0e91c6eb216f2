# The supervisor starts once for each run and its size counts in the solver's peak memory, so it
# uses the standard library alone and is linked statically where the system allows.
add_executable(tourney-supervise process/supervisor/main.cpp process/supervisor/watch.cpp
                                 process/process_tree.cpp)
include(CheckLinkerFlag)
check_linker_flag(CXX -static TOURNEY_CAN_LINK_STATICALLY)
if(TOURNEY_CAN_LINK_STATICALLY AND NOT TOURNEY_SANITIZE)
  target_link_options(tourney-supervise PRIVATE -static LINKER:--gc-sections)
endif()

tourney_folder(tourney_process process tourney_record Threads::Threads)
tourney_folder(tourney_family family tourney_record)
tourney_folder(tourney_requests requests tourney_family tourney_models)
tourney_folder(tourney_external external tourney_process tourney_requests PkgConfig::RE2)

tourney_folder(tourney_tsp tsp tourney_family tourney_chance TBB::tbb)
tourney_folder(tourney_minlp minlp tourney_family tourney_chance pugixml::pugixml)
file(GLOB tsp_parts CONFIGURE_DEPENDS tsp/*/*.cpp)
file(GLOB minlp_parts CONFIGURE_DEPENDS minlp/*/*.cpp)
list(FILTER minlp_parts EXCLUDE REGEX "/minlp/spatial/")
target_sources(tourney_tsp PRIVATE ${tsp_parts})
target_sources(tourney_minlp PRIVATE ${minlp_parts})
target_link_libraries(tourney_minlp PRIVATE Eigen3::Eigen)
# Eigen is slow to compile, so its one user is not rebuilt with its neighbours.
set_source_files_properties(minlp/repair/saddle_system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(tourney_tsp PRIVATE $<$<CONFIG:Release>:-O3>)

tourney_folder(tourney_work work tourney_tsp tourney_minlp tourney_requests)
add_executable(tourney-work work/main.cpp)
target_link_libraries(tourney-work PRIVATE tourney_work)

# Loading the COIN-OR libraries takes longer than many a run, so their solvers have their own program.
tourney_folder(tourney_clp clp PkgConfig::CBC)
tourney_folder(tourney_coin coin tourney_tsp tourney_clp)
tourney_folder(tourney_spatial minlp/spatial tourney_minlp tourney_clp PkgConfig::IPOPT)
add_executable(tourney-coin coin/main.cpp)
target_link_libraries(tourney-coin PRIVATE tourney_coin tourney_spatial tourney_work)
