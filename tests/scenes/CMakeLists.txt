find_package(meshoptimizer REQUIRED)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)

# tinygltf comes before Draco for the reason that scenes/CMakeLists.txt gives.
tilecast_test(scenes . tilecast_scene_bundled tilecast_scene_gltf tilecast_scene_render
              tilecast_launch tilecast_test_support meshoptimizer::meshoptimizer
              nlohmann_json::nlohmann_json PkgConfig::tinygltf PkgConfig::draco)
add_dependencies(scenes_test tilecast-scene)
