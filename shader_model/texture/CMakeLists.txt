tilecast_library(texture . PUBLIC tilecast_profile PRIVATE tilecast_base tilecast_formats)
