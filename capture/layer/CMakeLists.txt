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
foreach(variant DEPTH BITS)
  set(shader ${CMAKE_CURRENT_SOURCE_DIR}/playback/first_sample.comp)
  set(words ${CMAKE_CURRENT_BINARY_DIR}/first_sample_${variant}.inc)
  add_custom_command(OUTPUT ${words} DEPENDS ${shader}
                     COMMAND ${GLSLANG_VALIDATOR} --quiet -V -x -D${variant} -o ${words} ${shader})
  target_sources(VkLayer_tilecast PRIVATE ${words})
endforeach()
