add_executable(viewer_bench frames.cpp)
target_link_libraries(viewer_bench PRIVATE tilecast_test_sketch tilecast_view TBB::tbb)
