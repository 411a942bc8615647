#version 450
#extension GL_GOOGLE_include_directive : require
#include "constants.glsl"
#include "view.glsl"

layout(set = 0, binding = 3) uniform sampler2D cloud_map;

layout(location = 0) in highp vec2 uv;
layout(location = 0) out vec4 out_color;

void main() {
  highp vec4 point = view.world_from_clip * vec4(uv * 2.0 - 1.0, 0.5, 1.0);
  highp vec3 direction = normalize(point.xyz / point.w - view.eye_and_fog.xyz);
  highp float sunward = max(dot(direction, view.to_sun.xyz), 0.0);
  vec3 light = sky_color(direction) +
               view.sun_color.rgb * (pow(sunward, 90.0) * 0.3 + smoothstep(0.9994, 0.9998, sunward) * 6.0);

  // A flat layer of cloud, lit where it thins towards the sun.
  highp vec2 overhead = direction.xz * (0.2 / (abs(direction.y) + 0.16));
  float density = texture(cloud_map, overhead).r;
  float thinning = density - texture(cloud_map, overhead + view.to_sun.xz * 0.014).r;
  float cover = smoothstep(0.5, 0.68, density) * smoothstep(0.02, 0.14, direction.y);
  vec3 cloud = mix(view.zenith.rgb, view.horizon.rgb, 0.5) +
               view.sun_color.rgb * clamp(0.1 + thinning * 2.6, 0.0, 0.4);
  out_color = vec4(for_target(mix(light, cloud, cover * 0.92)), 1.0);
}
