# One test program for each folder of shader_model/.
tilecast_test(glsl glsl tilecast_glsl)
tilecast_test(texture texture tilecast_texture tilecast_formats tilecast_glsl tilecast_test_support)
tilecast_test(cost cost tilecast_cost tilecast_exec tilecast_glsl)
