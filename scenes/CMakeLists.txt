find_package(CLI11 REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)

include(shaders/shaders.cmake)

tilecast_library(scene_options options PUBLIC tilecast_base)
tilecast_library(scene_content content PUBLIC glm::glm)
tilecast_library(scene_bundled bundled
  PUBLIC tilecast_scene_content tilecast_scene_options
  PRIVATE meshoptimizer::meshoptimizer)
# libdraco exports an older tinygltf of its own, so the real one must be linked first.
tilecast_library(scene_gltf gltf
  PUBLIC tilecast_scene_content tilecast_base
  PRIVATE meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::stb
          PkgConfig::tinygltf PkgConfig::draco)
tilecast_library(scene_render render
  PUBLIC tilecast_scene_content tilecast_scene_options tilecast_device)
target_sources(tilecast_scene_render PRIVATE ${shader_outputs})
target_include_directories(tilecast_scene_render PRIVATE ${shader_output_folder})

add_executable(tilecast-scene)
tilecast_sources(tilecast-scene program)
target_link_libraries(tilecast-scene PRIVATE
  tilecast_png tilecast_scene_bundled tilecast_scene_gltf tilecast_scene_render CLI11::CLI11)
