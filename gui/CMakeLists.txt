find_package(CLI11 REQUIRED)
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

foreach(font Roboto-Regular.ttf Roboto-Medium.ttf)
  find_file(path_of_${font} ${font} REQUIRED PATHS /usr/share/fonts
            PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF google-roboto TTF)
  configure_file(${path_of_${font}} ${PROJECT_BINARY_DIR}/share/tilecast/fonts/${font} COPYONLY)
endforeach()

tilecast_library(view_model model
  PUBLIC tilecast_base tilecast_launch tilecast_report
  PRIVATE nlohmann_json::nlohmann_json tilecast_analysis tilecast_formats)

# Builds each frame of the interface, and needs neither a window nor OpenGL.
tilecast_library(view shell
  PUBLIC tilecast_kernel tilecast_shader_report tilecast_view_model PkgConfig::imgui
  PRIVATE tilecast_formats tilecast_scene_options PkgConfig::stb)
tilecast_sources(tilecast_view widgets)
tilecast_sources(tilecast_view panels)
target_compile_definitions(tilecast_view PUBLIC IMGUI_DEFINE_MATH_OPERATORS GLFW_INCLUDE_NONE)

add_executable(tilecast-view)
tilecast_sources(tilecast-view program)
target_link_libraries(tilecast-view PRIVATE tilecast_png tilecast_view CLI11::CLI11 glfw OpenGL::GL)
