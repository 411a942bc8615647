tilecast_library(output output PRIVATE tilecast_base nlohmann_json::nlohmann_json)

tilecast_library(report edits
  PUBLIC tilecast_ir tilecast_output tilecast_workload
  PRIVATE tilecast_formats tilecast_glsl tilecast_profile
)
tilecast_sources(tilecast_report what_if)

tilecast_subdirectory(fit)
tilecast_subdirectory(gpus)
tilecast_subdirectory(shader)
