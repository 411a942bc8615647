tilecast_library(output output PRIVATE tilecast_base nlohmann_json::nlohmann_json)

tilecast_library(report edits
  PUBLIC tilecast_capture_file tilecast_gpu tilecast_ir tilecast_output tilecast_tile_model
  PRIVATE tilecast_analysis tilecast_formats tilecast_glsl tilecast_profile TBB::tbb
          tomlplusplus::tomlplusplus
)
foreach(folder what_if study advice text exports html)
  tilecast_sources(tilecast_report ${folder})
endforeach()

tilecast_subdirectory(compute)
tilecast_subdirectory(fit)
tilecast_subdirectory(gpus)
tilecast_subdirectory(shader)
