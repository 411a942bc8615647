tilecast_library(profile . PUBLIC Vulkan::Headers)
