# How every target of the project is declared.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Without contraction every vector width rounds alike, which exact coverage needs.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off
                    -fno-math-errno)
add_link_options(LINKER:--as-needed)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_compile_options(-march=x86-64-v2)
endif()

# Gives `target` the .cpp files below `folder`. Each folder is one unity unit, so that its headers
# are parsed once; *_simd.cpp files include themselves once per instruction set and stay apart.
function(tilecast_sources target folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH parent)
    cmake_path(GET parent FILENAME group)
    if(source MATCHES "_simd\\.cpp$")
      # Tuned for the baseline, wide loads and stores would be split in two.
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -mtune=generic
                                                       SKIP_PRECOMPILE_HEADERS ON)
    else()
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  if(TILECAST_SANITIZER)
    tilecast_instrument(${target})
  endif()
endfunction()

# tilecast_library(NAME FOLDER [PUBLIC dependency...] [PRIVATE dependency...]) makes tilecast_NAME.
function(tilecast_library name folder)
  cmake_parse_arguments(arg "" "" "PUBLIC;PRIVATE" ${ARGN})
  add_library(tilecast_${name} STATIC)
  tilecast_sources(tilecast_${name} ${folder})
  target_include_directories(tilecast_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                                     $<INSTALL_INTERFACE:include/tilecast>)
  target_link_libraries(tilecast_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# tilecast_test(NAME FOLDER dependency...) makes the GoogleTest program NAME_test.
function(tilecast_test name folder)
  add_executable(${name}_test)
  tilecast_sources(${name}_test ${folder})
  target_link_libraries(${name}_test PRIVATE ${ARGN} GTest::gmock_main)
  # Tests spend their time in the product, so optimising them would only slow the build.
  target_compile_options(${name}_test PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()
