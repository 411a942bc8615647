# Linked in, because loading the shared libraries would slow every command's start.
find_library(static_png libpng.a REQUIRED)
find_library(static_zlib libz.a REQUIRED)

tilecast_library(png . PRIVATE ${static_png} ${static_zlib})
