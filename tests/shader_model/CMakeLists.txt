# One test program for each folder of shader_model/.
tilecast_test(glsl glsl tilecast_glsl)
tilecast_test(texture texture tilecast_texture tilecast_formats tilecast_glsl tilecast_test_support)
tilecast_test(cost cost tilecast_cost tilecast_exec tilecast_glsl)
find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
tilecast_test(ir ir tilecast_exec tilecast_glsl SPIRV-Tools-static)
tilecast_test(exec exec tilecast_exec tilecast_glsl tilecast_test_support SPIRV-Tools-opt)
