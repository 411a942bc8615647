tilecast_library(device vulkan PUBLIC tilecast_base Vulkan::Vulkan)
add_subdirectory(calibrate)
