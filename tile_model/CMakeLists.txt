tilecast_library(tile_model .
  PUBLIC tilecast_workload tilecast_gpu tilecast_cost
  PRIVATE tilecast_base tilecast_dispatch tilecast_formats tilecast_ir tilecast_parallel)
