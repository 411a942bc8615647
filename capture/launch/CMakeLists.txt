tilecast_library(launch . PUBLIC tilecast_capture_file)
add_dependencies(tilecast_launch VkLayer_tilecast)
