include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)
embed_shader(arithmetic.comp)
embed_shader(memory.comp)
embed_shader(triangles.vert)
embed_shader(samples.frag)
write_shader_table()

add_library(tilecast_device_meter MODULE ${shader_outputs})
tilecast_sources(tilecast_device_meter meter)
tilecast_sources(tilecast_device_meter probes)
target_include_directories(tilecast_device_meter PRIVATE ${shader_output_folder})
target_link_libraries(tilecast_device_meter PRIVATE tilecast_device tilecast_gpu Threads::Threads)
target_link_options(tilecast_device_meter PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)

tilecast_library(meter loader PUBLIC tilecast_base tilecast_gpu)
target_compile_definitions(tilecast_meter PRIVATE
  TILECAST_METER_LIBRARY="$<TARGET_FILE_NAME:tilecast_device_meter>")
add_dependencies(tilecast_meter tilecast_device_meter)
