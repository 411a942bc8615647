# One test program for each folder of capture/.
