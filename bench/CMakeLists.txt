# Benchmarks written in C++, one folder each.
add_subdirectory(capture_file)
add_subdirectory(shader_core)
add_subdirectory(texture)
add_subdirectory(counts)
add_subdirectory(shader_execution)
add_subdirectory(accuracy)
add_subdirectory(report)
add_subdirectory(layer)
