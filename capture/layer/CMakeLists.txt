include(dispatch/structure_sizes.cmake)
tilecast_structure_sizes(${CMAKE_CURRENT_BINARY_DIR}/structure_sizes.inc)

add_library(VkLayer_tilecast MODULE)
tilecast_sources(VkLayer_tilecast .)
target_include_directories(VkLayer_tilecast PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(VkLayer_tilecast PRIVATE tilecast_capture_file tilecast_formats)

# The loader would unload the layer with the last instance, and with it the capture. Exporting one
# name keeps the layer's code apart from the program's.
target_link_options(
  VkLayer_tilecast PRIVATE LINKER:-z,nodelete LINKER:--no-undefined
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/entry/exports.map)
configure_file(entry/manifest.json ${PROJECT_BINARY_DIR}/share/tilecast/layer/VkLayer_tilecast.json
               COPYONLY)

find_program(GLSLANG_VALIDATOR glslangValidator REQUIRED)

# Compiles a shader to NAME.inc, a list of SPIR-V words that the target can include.
function(tilecast_embed_shader target name shader)
  cmake_path(ABSOLUTE_PATH shader)
  set(words ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc)
  add_custom_command(OUTPUT ${words} DEPENDS ${shader}
                     COMMAND ${GLSLANG_VALIDATOR} --quiet -V -x ${ARGN} -o ${words} ${shader})
  target_sources(${target} PRIVATE ${words})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

tilecast_embed_shader(VkLayer_tilecast first_sample_depth playback/first_sample.comp -DDEPTH)
tilecast_embed_shader(VkLayer_tilecast first_sample_bits playback/first_sample.comp)
