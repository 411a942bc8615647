tilecast_library(frame . PUBLIC tilecast_base Vulkan::Headers)
