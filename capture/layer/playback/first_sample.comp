#version 450
// Writes sample 0 of each texel as kWords 32-bit words.
#extension GL_EXT_samplerless_texture_functions : require

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 0) const uint kWords = 1;
#ifdef DEPTH
layout(binding = 0) uniform texture2DMS source;
#else
layout(binding = 0) uniform utexture2DMS source;
#endif
layout(binding = 1, std430) writeonly buffer Output { uint words[]; };

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  ivec2 size = textureSize(source);
  if (any(greaterThanEqual(at, size))) return;
#ifdef DEPTH
  uvec4 texel = floatBitsToUint(texelFetch(source, at, 0));
#else
  uvec4 texel = texelFetch(source, at, 0);
#endif
  for (uint i = 0; i < kWords; ++i) words[(at.y * size.x + at.x) * kWords + i] = texel[i];
}
