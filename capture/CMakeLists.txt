add_subdirectory(frame)
add_subdirectory(file)
add_subdirectory(layer)
add_subdirectory(launch)
