add_executable(sampling_bench sampling_error.cpp)
target_link_libraries(sampling_bench PRIVATE tilecast_analysis tilecast_capture_file
                                             tilecast_tile_model)
