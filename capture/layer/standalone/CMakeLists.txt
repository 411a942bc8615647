# Builds the capture layer alone, as for another processor, without the packages that the rest of
# tilecast needs.
cmake_minimum_required(VERSION 3.25)
project(tilecast_layer LANGUAGES C CXX)
cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)

include(${PROJECT_SOURCE_DIR}/cmake/targets.cmake)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(Vulkan REQUIRED)

foreach(folder base formats capture/frame capture/file capture/layer)
  add_subdirectory(${PROJECT_SOURCE_DIR}/${folder} ${folder})
endforeach()
