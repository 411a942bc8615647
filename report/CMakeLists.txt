tilecast_library(output output PRIVATE tilecast_base nlohmann_json::nlohmann_json)

tilecast_library(report edits
  PUBLIC tilecast_capture_file tilecast_gpu tilecast_ir tilecast_output tilecast_tile_model
  PRIVATE tilecast_analysis tilecast_formats tilecast_glsl tilecast_png tilecast_profile tilecast_parallel
          tomlplusplus::tomlplusplus
)
foreach(folder what_if study advice text exports html)
  tilecast_sources(tilecast_report ${folder})
endforeach()

add_subdirectory(compute)
add_subdirectory(fit)
add_subdirectory(gpus)
add_subdirectory(shader)
