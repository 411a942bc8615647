tilecast_library(component .
  PUBLIC tilecast_kernel
  PRIVATE tilecast_expression tomlplusplus::tomlplusplus)
