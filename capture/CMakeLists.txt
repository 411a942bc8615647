tilecast_subdirectory(frame)
tilecast_subdirectory(file)
tilecast_subdirectory(layer)
tilecast_subdirectory(launch)
