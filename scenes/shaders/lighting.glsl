// Light on a surface: the sun with its shadow map, point lights, the sky and fog.

layout(set = 0, binding = 1) uniform highp sampler2DShadow shadow_map;
layout(set = 0, binding = 2) uniform sampler2D reflection_map;

struct Surface {
  highp vec3 position;
  vec3 normal;
  vec4 color;
  vec3 emissive;
  float metallic;
  float roughness;
  float occlusion;
};

float sun_visibility(Surface surface) {
  if (!kShadows) return 1.0;
  // Stepping off the surface keeps it from shadowing itself.
  highp vec3 lifted = surface.position + surface.normal * (1.5 * view.pixel_and_shadow_texel.w);
  highp vec3 at = (view.shadow_from_world * vec4(lifted, 1.0)).xyz;
  at.z = min(at.z, 1.0);
  highp float reach = 0.6 * view.pixel_and_shadow_texel.z;
  return 0.25 * (texture(shadow_map, at + vec3(-reach, -reach, 0.0)) +
                 texture(shadow_map, at + vec3(reach, -reach, 0.0)) +
                 texture(shadow_map, at + vec3(-reach, reach, 0.0)) +
                 texture(shadow_map, at + vec3(reach, reach, 0.0)));
}

// GGX with Kelemen's visibility term. The cross product keeps 1 - cos^2 accurate in half precision.
float highlight(vec3 normal, vec3 to_eye, vec3 to_light, float roughness) {
  vec3 halfway = normalize(to_eye + to_light);
  vec3 sine = cross(normal, halfway);
  float width = max(roughness * roughness, 0.01);
  float cosine = dot(normal, halfway) * width;
  float peak = width / (dot(sine, sine) + cosine * cosine);
  float grazing = dot(to_light, halfway);
  return min(peak * peak * 0.25 / max(grazing * grazing, 0.1), 400.0);
}

vec3 point_lights(Surface surface) {
  vec3 sum = vec3(0.0);
  for (uint i = 0; i < kLightCount; ++i) {
    highp vec3 offset = view.light_position[i].xyz - surface.position;
    highp float squared = dot(offset, offset);
    float window = clamp(1.0 - squared * view.light_position[i].w, 0.0, 1.0);
    float facing = max(dot(surface.normal, offset) * inversesqrt(squared + 1e-6), 0.0);
    sum += view.light_intensity[i].rgb * (window * window * facing / (squared + 0.5));
  }
  return sum;
}

vec3 mirrored_light(Surface surface, vec3 to_eye) {
  if (kMirror) {
    highp vec2 uv = gl_FragCoord.xy * view.pixel_and_shadow_texel.xy;
    return texture(reflection_map, uv + surface.normal.xz * vec2(0.05, 0.16)).rgb;
  }
  vec3 direction = reflect(-to_eye, surface.normal);
  return mix(view.ground.rgb, sky_color(direction), clamp(direction.y * 4.0 + 1.0, 0.0, 1.0));
}

vec3 physical_light(Surface surface) {
  highp vec3 offset = view.eye_and_fog.xyz - surface.position;
  highp float depth = length(offset);
  vec3 to_eye = offset / depth;
  vec3 diffuse = surface.color.rgb * (1.0 - surface.metallic);
  vec3 specular = mix(vec3(kMirror ? 0.22 : 0.04), surface.color.rgb, surface.metallic);

  float sun = max(dot(surface.normal, view.to_sun.xyz), 0.0) * sun_visibility(surface);
  vec3 light = view.sun_color.rgb * sun *
               (diffuse + specular * highlight(surface.normal, to_eye, view.to_sun.xyz,
                                               surface.roughness));
  vec3 sky = mix(view.zenith.rgb, view.horizon.rgb, 0.35);
  vec3 ambient = mix(view.ground.rgb, sky, surface.normal.y * 0.5 + 0.5);
  light += diffuse * (ambient * surface.occlusion + point_lights(surface));

  float edge = 1.0 - clamp(dot(surface.normal, to_eye), 0.0, 1.0);
  float smoothness = 1.0 - surface.roughness;
  float fresnel = edge * edge * edge * edge * edge * smoothness * smoothness;
  vec3 mirrored = mix(ambient, mirrored_light(surface, to_eye), smoothness);
  light = mix(light, mirrored, fresnel) + mirrored * specular * (surface.occlusion * (1.0 - fresnel));
  light += surface.emissive;
  if (!kFog) return light;
  float clearness = exp2(-depth * view.eye_and_fog.w);
  return mix(sky_color(vec3(-to_eye.x, max(-to_eye.y, 0.0) * 0.6 + 0.07, -to_eye.z)), light,
             clearness);
}

vec3 shade(Surface surface) {
  if (kShading == kPhysical) return for_target(physical_light(surface));
  vec3 light = surface.color.rgb;
  if (kShading == kLambert) {
    light *= 0.15 + max(dot(surface.normal, view.to_sun.xyz), 0.0) * sun_visibility(surface);
  }
  return kToneMap ? sqrt(light) : light;
}
