# One test program for each folder of capture/.
tilecast_test(capture_file file tilecast_capture_file)
tilecast_test(launch launch tilecast_launch)
add_subdirectory(layer)
