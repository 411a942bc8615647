find_package(CLI11 REQUIRED)

add_executable(tilecast)
tilecast_sources(tilecast .)
target_compile_definitions(tilecast PRIVATE TILECAST_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilecast PRIVATE
  CLI11::CLI11
  tilecast_base
  tilecast_compute_report
  tilecast_fit
  tilecast_gpu
  tilecast_gpu_pages
  tilecast_launch
  tilecast_scene_options
  tilecast_output
  tilecast_parallel
  tilecast_report
  tilecast_shader_report
  TBB::tbb
)

# Sanitizers bring an allocator of their own.
if(TILECAST_SANITIZER)
  set_source_files_properties(allocator.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  find_package(mimalloc REQUIRED)
  target_link_libraries(tilecast PRIVATE mimalloc)
endif()
