add_executable(compute_bench)
tilecast_sources(compute_bench .)
target_link_libraries(compute_bench PRIVATE tilecast_fit tilecast_kernel TBB::tbb)
