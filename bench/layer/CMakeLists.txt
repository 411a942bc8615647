add_library(VkLayer_frame_clock MODULE frame_clock.cpp)
target_link_libraries(VkLayer_frame_clock PRIVATE Vulkan::Headers)
configure_file(frame_clock.json ${CMAKE_CURRENT_BINARY_DIR}/frame_clock.json COPYONLY)
