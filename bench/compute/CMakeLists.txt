add_executable(compute_bench)
tilecast_sources(compute_bench .)
target_link_libraries(compute_bench PRIVATE tilecast_compute_report tilecast_fit TBB::tbb)
