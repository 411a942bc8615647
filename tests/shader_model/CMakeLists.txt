# One test program for each folder of shader_model/.
tilecast_test(glsl glsl tilecast_glsl)
