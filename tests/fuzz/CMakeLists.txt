option(TILECAST_FUZZERS "Link the libFuzzer programs, as tests/fuzz/run does" OFF)

find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)

if(TILECAST_FUZZERS)
  target_compile_definitions(tilecast_exec PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
  # Only the product is instrumented. glslang makes seeds, and lacks the type information for UBSan.
  add_compile_options(-fno-sanitize=all)
  target_compile_options(tilecast_glsl_compiler PRIVATE -fno-sanitize=all)
else()
  add_compile_options(-O0)  # as for all tests
endif()

tilecast_library(fuzz_common common PUBLIC tilecast_base tilecast_gpu)
tilecast_library(fuzz_spirv spirv
  PUBLIC tilecast_fuzz_common PRIVATE tilecast_cost tilecast_exec tilecast_glsl SPIRV-Tools-opt)
tilecast_library(fuzz_skeleton skeleton PUBLIC tilecast_fuzz_common PRIVATE tilecast_skeleton)
tilecast_library(fuzz_capture capture
  PUBLIC tilecast_fuzz_common
  PRIVATE tilecast_fuzz_spirv tilecast_report tilecast_test_sketch TBB::tbb)

tilecast_test(fuzz properties tilecast_fuzz_capture tilecast_fuzz_skeleton tilecast_fuzz_spirv)

# Any build compiles the entry points, but only the instrumented one can link them.
foreach(target Capture Skeleton Spirv)
  string(TOLOWER ${target} name)
  add_library(${name}_entry_points OBJECT libfuzzer/entry_points.cpp)
  target_compile_definitions(${name}_entry_points PRIVATE TILECAST_FUZZ_TARGET=k${target}Target)
  target_link_libraries(${name}_entry_points PUBLIC tilecast_fuzz_${name})
  if(TILECAST_FUZZERS)
    add_executable(${name}_fuzzer)
    target_link_libraries(${name}_fuzzer PRIVATE ${name}_entry_points -fsanitize=fuzzer)
  endif()
endforeach()
