// A Surface in two texels. `albedo` has the colour's square root and the occlusion; `normal` has an
// octahedral normal, the roughness, and two bits that are either a metalness or say "emits light".

const float kBrightestEmission = 16.0;

vec2 fold_octahedron(vec2 point) {
  return (1.0 - abs(point.yx)) * mix(vec2(-1.0), vec2(1.0), greaterThanEqual(point, vec2(0.0)));
}

void pack_surface(Surface surface, out vec4 albedo, out vec4 normal) {
  vec3 n = surface.normal / dot(abs(surface.normal), vec3(1.0));
  vec2 folded = n.y >= 0.0 ? n.xz : fold_octahedron(n.xz);
  albedo = vec4(sqrt(surface.color.rgb), surface.occlusion);
  normal = vec4(folded * 0.5 + 0.5, surface.roughness, surface.metallic * (2.0 / 3.0));

  vec3 emitted = kShading == kUnlit ? surface.color.rgb : surface.emissive;
  float peak = max(max(emitted.r, emitted.g), max(emitted.b, 1e-3));
  if (kShading == kUnlit || peak > 0.25) {
    albedo = sqrt(vec4(emitted / peak, peak / kBrightestEmission));
    normal.a = 1.0;
  }
}

Surface unpack_surface(vec4 albedo, vec4 normal, highp vec3 position) {
  vec2 folded = normal.xy * 2.0 - 1.0;
  float up = 1.0 - abs(folded.x) - abs(folded.y);
  vec2 level = up >= 0.0 ? folded : fold_octahedron(folded);
  vec3 color = albedo.rgb * albedo.rgb;
  float emits = step(0.9, normal.a);
  return Surface(position, normalize(vec3(level.x, up, level.y)), vec4(color * (1.0 - emits), 1.0),
                 color * (albedo.a * albedo.a * kBrightestEmission * emits),
                 normal.a * 1.5 * (1.0 - emits), normal.z, albedo.a);
}
