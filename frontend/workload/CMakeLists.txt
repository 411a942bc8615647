tilecast_library(workload . PUBLIC tilecast_frame)
