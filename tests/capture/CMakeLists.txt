# One test program for each folder of capture/.
tilecast_test(capture_file file tilecast_capture_file)
