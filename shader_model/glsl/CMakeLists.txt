find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
find_package(SPIRV-Tools-link REQUIRED)
find_package(glslang REQUIRED)

add_library(tilecast_glsl_compiler MODULE)
tilecast_sources(tilecast_glsl_compiler compiler)
target_link_libraries(tilecast_glsl_compiler PRIVATE
  glslang::glslang
  glslang::glslang-default-resource-limits
  glslang::SPIRV
  tilecast_base
)
target_link_options(tilecast_glsl_compiler PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)

tilecast_library(glsl loader PUBLIC tilecast_base)
target_compile_definitions(tilecast_glsl PRIVATE
  TILECAST_GLSL_LIBRARY="$<TARGET_FILE_NAME:tilecast_glsl_compiler>")
add_dependencies(tilecast_glsl tilecast_glsl_compiler)
