add_subdirectory(workload)

pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

tilecast_library(analysis analysis
  PUBLIC tilecast_workload
  PRIVATE tilecast_exec tilecast_formats tilecast_texture PkgConfig::xxhash tilecast_parallel)
foreach(stage input shading geometry raster)
  tilecast_sources(tilecast_analysis ${stage})
endforeach()
