# Compiles the renderer's shaders and writes embedded_shaders.inc, a table of them by name.

find_program(GLSLANG_VALIDATOR glslangValidator REQUIRED)
file(GLOB shader_includes CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.glsl)
set(shader_output_folder ${CMAKE_CURRENT_BINARY_DIR}/spirv)

# embed_shader(FILE [MACRO...]) makes a variant, FILE+MACRO..., for each subset of the macros.
function(embed_shader file)
  set(variants ${file})
  foreach(macro IN LISTS ARGN)
    list(TRANSFORM variants APPEND +${macro} OUTPUT_VARIABLE with_macro)
    list(APPEND variants ${with_macro})
  endforeach()
  set(source ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${file})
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

embed_shader(blur.frag UPSAMPLE HALF)
embed_shader(composite.frag MULTISAMPLED_DEPTH HALF)
embed_shader(cull.comp)
embed_shader(deferred.frag SUBPASS HALF)
embed_shader(mask.frag HALF)
embed_shader(screen.vert)
embed_shader(sky.frag HALF)
embed_shader(sprite.frag HALF)
embed_shader(sprite.vert)
embed_shader(surface.frag GBUFFER WRITES_DEPTH HALF)
embed_shader(surface.vert SKINNED HALF)

file(CONFIGURE OUTPUT ${shader_output_folder}/embedded_shaders.inc CONTENT "${shader_table}")
