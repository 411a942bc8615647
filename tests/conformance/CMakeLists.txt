add_library(two_queue_driver MODULE two_queues/driver.cpp)
target_link_libraries(two_queue_driver PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
configure_file(two_queues/manifest.json ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/two_queue_driver.json COPYONLY)

tilecast_test(conformance frames tilecast_test_support tilecast_glsl tilecast_launch
              tilecast_analysis tilecast_tile_model)
add_dependencies(conformance_test two_queue_driver)
