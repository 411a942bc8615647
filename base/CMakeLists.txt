tilecast_library(base . PUBLIC fmt::fmt)
