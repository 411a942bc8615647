add_executable(shader_core_bench)
tilecast_sources(shader_core_bench .)
target_link_libraries(shader_core_bench PRIVATE
  tilecast_analysis
  tilecast_capture_file
  tilecast_exec
  tilecast_fit
  tilecast_glsl
  tilecast_shader_report
)
