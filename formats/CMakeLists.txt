include(registry.cmake)
tilecast_format_rows(${CMAKE_CURRENT_BINARY_DIR}/format_rows.inc)

find_package(astcenc REQUIRED)

tilecast_library(formats . PUBLIC Vulkan::Headers PRIVATE astcenc::astcenc)
target_include_directories(tilecast_formats PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
