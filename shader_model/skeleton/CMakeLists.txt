tilecast_library(skeleton .
  PUBLIC tilecast_component tilecast_expression
  PRIVATE tilecast_parallel)
