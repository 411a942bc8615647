tilecast_test(layer . tilecast_launch tilecast_device tilecast_formats tilecast_glsl)
target_sources(layer_test PRIVATE ${PROJECT_SOURCE_DIR}/capture/layer/contents/interval_set.cpp)
foreach(stage geom mesh rgen)
  tilecast_embed_shader(layer_test plain_${stage} shaders/plain.${stage} --target-env vulkan1.2)
endforeach()

# Debian's lavapipe has no descriptor indexing, mesh shaders or ray tracing.
find_file(TILECAST_NEWER_LAVAPIPE lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json NO_DEFAULT_PATH
          PATHS ${PROJECT_BINARY_DIR}/lavapipe/share/vulkan/icd.d)
if(TILECAST_NEWER_LAVAPIPE)
  add_test(NAME layer_on_newer_lavapipe COMMAND layer_test --gtest_brief=1)
  set_tests_properties(layer_on_newer_lavapipe
                       PROPERTIES ENVIRONMENT VK_ICD_FILENAMES=${TILECAST_NEWER_LAVAPIPE})
endif()
