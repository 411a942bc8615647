# The instrumented builds of scripts/sanitize. CI has minutes for one, so only the code in which the
# tests spend their time is optimised, and common headers are precompiled.

# glslang lacks the type information that vptr reads. Stack frames that outlive their call would
# make unoptimised code several times slower. Other builds choose AVX2, so this one tests the rest.
set(address_flags -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr
                  -fno-sanitize-recover=all -fsanitize-address-use-after-return=never
                  -DTILECAST_ADDRESS_SANITIZER -DTILECAST_BASELINE_VECTORS)
set(address_runtime libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so)
set(thread_flags -fsanitize=thread -DTILECAST_THREAD_SANITIZER)
set(thread_runtime libclang_rt.tsan-${CMAKE_SYSTEM_PROCESSOR}.so)
# oneTBB's atomics go unchecked, as they must, only where they are inlined into its own code.
set(optimised_targets tilecast_analysis tilecast_cost tilecast_exec tilecast_formats tilecast_parallel
                      tilecast_texture)

add_library(keep_libraries MODULE ${CMAKE_CURRENT_LIST_DIR}/keep_libraries.cpp)

# The runtime is shared, so that it can follow the layer into programs that were built without it.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-runtime-dir OUTPUT_VARIABLE runtime_folder
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(sanitizer_link_flags ${${TILECAST_SANITIZER}_flags} -shared-libsan -Wl,-rpath,${runtime_folder})
add_link_options(${sanitizer_link_flags})
# Programs and libraries share precompiled headers, so all are compiled as libraries are.
add_compile_options(${${TILECAST_SANITIZER}_flags} -fPIC -fno-omit-frame-pointer -gline-tables-only
                    -fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/unchecked.txt
                    "SHELL:-Xclang -fno-pch-timestamp")
add_compile_definitions(_GLIBCXX_ASSERTIONS)

# These come first on the tests' PATH.
foreach(program vkcube gfxrecon-replay)
  find_program(path_of_${program} ${program} REQUIRED)
  set(wrapped ${path_of_${program}})
  set(runtime ${runtime_folder}/${${TILECAST_SANITIZER}_runtime})
  configure_file(${CMAKE_CURRENT_LIST_DIR}/with_runtime.in with_runtime/${program} @ONLY)
endforeach()

function(tilecast_common_headers name level)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_compile_options(${name} PRIVATE ${level})
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <fstream> <functional> <map> <memory>
    <mutex> <numeric> <optional> <random> <set> <span> <string> <thread> <unordered_map> <variant>
    <vector> <vulkan/vulkan_core.h> ${ARGN})
endfunction()
tilecast_common_headers(optimised_headers -O1)
tilecast_common_headers(plain_headers -O0)
tilecast_common_headers(test_headers -O0 <gmock/gmock.h>)
find_package(GTest REQUIRED)
target_link_libraries(test_headers PRIVATE GTest::gmock)

function(tilecast_instrument target)
  if(target IN_LIST optimised_targets)
    target_compile_options(${target} PRIVATE -O1)
    target_precompile_headers(${target} REUSE_FROM optimised_headers)
  elseif(target MATCHES "_test$")
    target_precompile_headers(${target} REUSE_FROM test_headers)
  else()
    target_precompile_headers(${target} REUSE_FROM plain_headers)
  endif()
endfunction()
