tilecast_library(report edits PUBLIC tilecast_workload PRIVATE tilecast_formats fmt::fmt)

tilecast_subdirectory(fit)
tilecast_subdirectory(shader)
