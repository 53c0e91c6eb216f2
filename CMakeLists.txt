cmake_minimum_required(VERSION 3.25)
project(tourney VERSION 0.1.0 LANGUAGES C CXX)

option(TOURNEY_TESTS "Build the tests and benchmarks" ON)
option(TOURNEY_WERROR "Treat warnings as errors" OFF)
option(TOURNEY_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# Compiling a folder's files together takes a third of the time. The `editor` preset turns it off.
option(CMAKE_UNITY_BUILD "Compile several files at a time" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 8 CACHE STRING "How many; 0 for a whole folder")

# Fused multiply-add would change TSPLIB's rounded distances from one processor to the next.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                    -Wno-sign-conversion -Wzero-as-null-pointer-constant $<$<BOOL:${TOURNEY_WERROR}>:-Werror>)
add_link_options(LINKER:--as-needed)
if(TOURNEY_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
add_compile_definitions(TOURNEY_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})

set(MPI_CXX_SKIP_MPICXX ON)
find_package(CLI11 REQUIRED)
find_package(CURL 7.66 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(LibArchive REQUIRED)
find_package(MPI REQUIRED COMPONENTS CXX)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(CBC REQUIRED IMPORTED_TARGET cbc)
pkg_check_modules(IPOPT REQUIRED IMPORTED_TARGET ipopt)
pkg_check_modules(LBFGS REQUIRED IMPORTED_TARGET liblbfgs)
find_library(CSV_LIBRARY csv REQUIRED)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

include(cmake/libraries.cmake)

# The programs look for solver definitions and the schema in ../share/tourney/configs. The schema is
# written there, so that folder must never be a link into the checkout.
set(tourney_configs ${PROJECT_BINARY_DIR}/share/tourney/configs)
if(IS_SYMLINK ${tourney_configs})
  file(REMOVE ${tourney_configs})
endif()
file(MAKE_DIRECTORY ${tourney_configs})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/configs/solvers ${tourney_configs}/solvers SYMBOLIC)

# Each folder may use only those before it.
add_subdirectory(base)
add_subdirectory(results)
add_subdirectory(models)
add_subdirectory(workers)
add_subdirectory(orchestrator)
tourney_check_includes(tourney)

include(cmake/packaging.cmake)

if(TOURNEY_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
