cmake_minimum_required(VERSION 3.25)
project(price_frame LANGUAGES CXX)

find_package(tilecast REQUIRED)

add_executable(price_frame price_frame.cpp)
target_link_libraries(price_frame PRIVATE tilecast::capture_file tilecast::analysis
                                          tilecast::tile_model)
