find_package(valijson REQUIRED)

tilecast_test(report_commands reports tilecast_test_sketch nlohmann_json::nlohmann_json valijson)
add_dependencies(report_commands_test tilecast tilecast-scene)

tilecast_test(limits limits tilecast_test_sketch tilecast_capture_file)
add_dependencies(limits_test tilecast tilecast-scene)
