#version 460
layout(location = 0) in vec4 v;
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform samplerBuffer texels;
layout(binding = 1) uniform sampler2D flat_images[2];
layout(binding = 2) uniform texture3D volume;
layout(binding = 3) uniform samplerCube cube;
layout(binding = 4) uniform sampler filtering;
layout(binding = 5) uniform sampler2DArrayShadow shadows;
layout(binding = 8, r32ui) uniform uimage2D counts;
layout(binding = 15) uniform sampler2DMS samples;
layout(binding = 22, input_attachment_index = 0) uniform subpassInput before;
void main() {
  ivec2 pixel = ivec2(v.xy) + textureSize(flat_images[0], 1) + textureQueryLevels(cube);
  colour = texelFetch(texels, pixel.x) + textureProj(flat_images[pixel.y], v.xyz, 1.5) +
           textureGrad(sampler3D(volume, filtering), v.xyz, v.yzw, v.wzy) +
           textureLod(cube, v.xyz, v.w) + texture(shadows, v) +
           textureGatherOffset(flat_images[1], v.xy, pixel, 2) +
           textureGatherOffsets(flat_images[0], v.xy, ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3))) +
           textureQueryLod(cube, v.xyz).y + texelFetch(samples, pixel, 1) + subpassLoad(before);
  imageStore(counts, pixel, imageLoad(counts, pixel.yx) + imageAtomicAdd(counts, pixel, 1));
}
