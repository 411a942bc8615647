add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test ${PROJECT_BINARY_DIR}
                              ${CMAKE_CXX_COMPILER})
if(TILECAST_SANITIZER)
  list(JOIN sanitizer_link_flags " " link_flags)
  set_tests_properties(install PROPERTIES ENVIRONMENT "LDFLAGS=${link_flags}")
endif()

# Built here as well, so that it is held to the project's warnings and lint.
add_executable(price_frame ${PROJECT_SOURCE_DIR}/examples/embedding/price_frame.cpp)
target_link_libraries(price_frame PRIVATE tilecast_capture_file tilecast_analysis
                                          tilecast_tile_model)
