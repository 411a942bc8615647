cmake_minimum_required(VERSION 3.25)
project(tilecast VERSION 0.1.0 LANGUAGES C CXX)

option(TILECAST_TESTS "Build the tests and benchmarks" ON)
set(TILECAST_SANITIZER "" CACHE STRING "Instrument the build: address or thread")

include(cmake/targets.cmake)
include(cmake/dependencies.cmake)
if(TILECAST_SANITIZER)
  include(cmake/sanitizers/sanitizers.cmake)
endif()

foreach(folder base parallel png formats gpu capture device scenes shader_model frontend tile_model report cli gui)
  add_subdirectory(${folder})
endforeach()

# All that a user runs.
add_custom_target(tilecast_programs DEPENDS tilecast tilecast-scene tilecast-view)

include(cmake/install.cmake)

if(TILECAST_TESTS)
  enable_testing()
  add_subdirectory(tests)
  if(NOT TILECAST_SANITIZER)
    add_subdirectory(bench)
  endif()
endif()
