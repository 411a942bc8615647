# Compiles the shaders in the including folder's shaders/, and writes embedded_shaders.inc, a table of
# them by name.

find_program(GLSLANG_VALIDATOR glslangValidator REQUIRED)
file(GLOB shader_includes CONFIGURE_DEPENDS shaders/*.glsl)
set(shader_output_folder ${CMAKE_CURRENT_BINARY_DIR}/spirv)

# embed_shader(FILE [MACRO...]) makes a variant, FILE+MACRO..., for each subset of the macros.
function(embed_shader file)
  set(variants ${file})
  foreach(macro IN LISTS ARGN)
    list(TRANSFORM variants APPEND +${macro} OUTPUT_VARIABLE with_macro)
    list(APPEND variants ${with_macro})
  endforeach()
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${file})
  foreach(variant IN LISTS variants)
    string(REPLACE + ";-D" defines ${variant})
    list(POP_FRONT defines)
    set(output ${shader_output_folder}/${variant}.inc)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${GLSLANG_VALIDATOR} --quiet -V --target-env vulkan1.1 -x ${defines} -o ${output}
              ${source}
      DEPENDS ${source} ${shader_includes}
      VERBATIM)
    list(APPEND shader_outputs ${output})
    string(APPEND shader_table "{\"${variant}\", {\n#include \"${variant}.inc\"\n}},\n")
  endforeach()
  return(PROPAGATE shader_outputs shader_table)
endfunction()

function(write_shader_table)
  file(CONFIGURE OUTPUT ${shader_output_folder}/embedded_shaders.inc CONTENT "${shader_table}")
endfunction()
