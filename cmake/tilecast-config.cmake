include(CMakeFindDependencyMacro)

foreach(package astcenc fmt PkgConfig TBB tomlplusplus Vulkan)
  find_dependency(${package})
endforeach()
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

include(${CMAKE_CURRENT_LIST_DIR}/tilecast_targets.cmake)
