find_package(Eigen3 REQUIRED NO_MODULE)

tilecast_library(fit .
  PUBLIC tilecast_output tilecast_report tilecast_tile_model
  PRIVATE Eigen3::Eigen tilecast_base)
