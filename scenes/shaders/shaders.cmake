# The renderer's shaders.

include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)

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

write_shader_table()
