tourney_library(tourney_models FILES * LINKS tourney_values Eigen3::Eigen TBB::tbb PkgConfig::LBFGS)
target_compile_options(tourney_models PRIVATE $<$<CONFIG:Release>:-O3>)
