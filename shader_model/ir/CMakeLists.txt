tilecast_library(ir . PUBLIC tilecast_base PRIVATE fmt::fmt)
