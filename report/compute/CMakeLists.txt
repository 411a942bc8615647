tilecast_library(compute_report .
  PUBLIC tilecast_component tilecast_meter tilecast_output tilecast_skeleton
  PRIVATE tilecast_expression tilecast_parallel)
