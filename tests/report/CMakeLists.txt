add_subdirectory(fit)
tilecast_test(shader_report shader tilecast_shader_report nlohmann_json::nlohmann_json)
tilecast_library(test_sketch support
  PUBLIC tilecast_frame PRIVATE tilecast_capture_file tilecast_formats tilecast_glsl)

tilecast_test(report decisions
  tilecast_report tilecast_test_sketch nlohmann_json::nlohmann_json)
tilecast_test(compute_report compute tilecast_compute_report nlohmann_json::nlohmann_json)
