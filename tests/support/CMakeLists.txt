tilecast_library(test_support . PUBLIC tilecast_device)
