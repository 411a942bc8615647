tilecast_library(cost .
  PUBLIC tilecast_gpu tilecast_ir tilecast_profile
  PRIVATE tilecast_formats)
