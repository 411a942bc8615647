find_package(valijson REQUIRED)

tilecast_test(report_commands reports tilecast_test_sketch nlohmann_json::nlohmann_json valijson)
add_dependencies(report_commands_test tilecast tilecast-scene)
