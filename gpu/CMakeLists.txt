tilecast_library(gpu . PRIVATE tilecast_base tomlplusplus::tomlplusplus)

file(GLOB_RECURSE descriptions CONFIGURE_DEPENDS *.toml)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DOUTPUT=embedded.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${descriptions})
target_sources(tilecast_gpu PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
