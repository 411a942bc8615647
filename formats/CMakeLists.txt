include(registry.cmake)
tilecast_format_rows(${CMAKE_CURRENT_BINARY_DIR}/format_rows.inc)

tilecast_library(formats . PUBLIC Vulkan::Headers)
target_include_directories(tilecast_formats PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
