tilecast_library(gpu_pages . PUBLIC tilecast_gpu tilecast_output PRIVATE tilecast_base)
