tilecast_library(launch . PUBLIC tilecast_capture_file)
