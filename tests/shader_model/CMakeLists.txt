# One test program for each folder of shader_model/.
