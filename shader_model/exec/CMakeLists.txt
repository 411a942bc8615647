tilecast_library(exec . PUBLIC tilecast_ir tilecast_profile tilecast_texture)
