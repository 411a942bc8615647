tilecast_library(shader_report .
  PUBLIC tilecast_cost tilecast_output tilecast_report tilecast_tile_model
  PRIVATE tilecast_glsl)
