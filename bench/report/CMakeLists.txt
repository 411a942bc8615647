add_executable(report_bench speed.cpp)
target_link_libraries(report_bench PRIVATE tilecast_launch tilecast_report TBB::tbb)

add_executable(what_if_bench what_if_error.cpp)
target_link_libraries(what_if_bench PRIVATE tilecast_launch tilecast_report)
