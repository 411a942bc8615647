# Pricing a frame needs only the timing, which runs no shader.
tilecast_library(dispatch timing PUBLIC tilecast_cost)
tilecast_library(expression expression PUBLIC tilecast_base)
tilecast_library(kernel launch
  PUBLIC tilecast_dispatch tilecast_exec tilecast_glsl
  PRIVATE tilecast_formats)
