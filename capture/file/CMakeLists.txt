# Both are used as headers only.
find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

tilecast_library(capture_file . PUBLIC tilecast_frame PRIVATE PkgConfig::zstd)
target_include_directories(tilecast_capture_file SYSTEM
                           PRIVATE ${FLATBUFFERS_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
