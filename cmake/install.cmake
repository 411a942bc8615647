# What `cmake --install` and the Debian package hold. The programs find the layer, the GLSL compiler
# and each other relative to their own path, so the layout is that of the build folder.

include(CMakePackageConfigHelpers)

install(TARGETS tilecast tilecast-scene tilecast-view VkLayer_tilecast tilecast_glsl_compiler tilecast_device_meter
        RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/tilecast DESTINATION share)
install(DIRECTORY docs examples DESTINATION share/doc/tilecast)
install(FILES README.md DESTINATION share/doc/tilecast)

add_custom_command(
  OUTPUT tilecast.1.gz tilecast.bash
  COMMAND tilecast manual > tilecast.1
  COMMAND gzip --best --force --no-name tilecast.1
  COMMAND tilecast manual --completion > tilecast.bash
  DEPENDS tilecast)
add_custom_target(tilecast_manual ALL DEPENDS tilecast.1.gz tilecast.bash)
add_dependencies(tilecast_programs tilecast_manual)
install(FILES ${PROJECT_BINARY_DIR}/tilecast.1.gz DESTINATION share/man/man1)
install(FILES ${PROJECT_BINARY_DIR}/tilecast.bash DESTINATION share/bash-completion/completions
        RENAME tilecast)

# Installs a library for find_package(tilecast), with those of the project that it links.
function(tilecast_export target)
  get_target_property(exported ${target} EXPORT_NAME)
  if(exported)
    return()
  endif()
  string(REPLACE tilecast_ "" name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} INTERFACE cxx_std_20)
  install(TARGETS ${target} EXPORT tilecast_targets ARCHIVE DESTINATION lib/tilecast)
  get_target_property(linked ${target} LINK_LIBRARIES)
  list(FILTER linked INCLUDE REGEX "^tilecast_")
  foreach(dependency IN LISTS linked)
    tilecast_export(${dependency})
  endforeach()
endfunction()

foreach(target tilecast_capture_file tilecast_analysis tilecast_tile_model)
  tilecast_export(${target})
endforeach()
install(DIRECTORY base formats frontend gpu shader_model tile_model DESTINATION include/tilecast
        FILES_MATCHING PATTERN "*.h")
install(DIRECTORY capture/file capture/frame DESTINATION include/tilecast/capture
        FILES_MATCHING PATTERN "*.h")
install(EXPORT tilecast_targets NAMESPACE tilecast:: DESTINATION lib/cmake/tilecast)
write_basic_package_version_file(tilecast-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/tilecast-config.cmake ${PROJECT_BINARY_DIR}/tilecast-config-version.cmake
        DESTINATION lib/cmake/tilecast)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The tilecast maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Performance simulator for tile-based mobile GPUs")
set(CPACK_PACKAGE_DESCRIPTION [[
tilecast captures a frame of an unmodified Vulkan program and estimates its
time, DRAM traffic and bottlenecks on Mali, Adreno, PowerVR, Apple and
VideoCore GPUs. The suggested packages are for using it as a C++ library.]])
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers, gfxreconstruct, xvfb, xauth")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libastcenc-dev, libfmt-dev, libtbb-dev, libtomlplusplus-dev, \
libvulkan-dev, libxxhash-dev, libzstd-dev, pkg-config")
include(CPack)
