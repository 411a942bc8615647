find_package(benchmark REQUIRED)

add_executable(texture_bench)
tilecast_sources(texture_bench .)
target_link_libraries(texture_bench PRIVATE tilecast_formats tilecast_texture benchmark::benchmark_main)
