#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) centroid in vec4 v;
layout(location = 0) out vec4 colour;
layout(push_constant) uniform Push { int n; vec2 limits[3]; };
struct Ray { vec2 at; float path[6]; };
float advance(inout Ray ray, float x) {
  if (x > 1) return x;
  ray.path[int(v.y)] = x;
  ray.at = ray.at.yx;
  return atan(ray.at.x, x);
}
void main() {
  Ray ray = Ray(v.xy, float[](0, 1, 2, 3, 4, 5));
  for (int i = 0; i < n; ++i) {
    if (limits[i].x > v.z) break;
    if (i == 1) continue;
    do colour[i] = advance(ray, limits[i].y); while (++ray.at.x < 2);
  }
  switch (n + int(v.x)) {
    case 1: discard;
    case 2: demote;
    default: colour.w = ray.path[int(v.w)] + fwidth(interpolateAtSample(v, 1).x);
  }
  gl_FragDepth = gl_FrontFacing ? gl_FragCoord.z : 0;
  gl_SampleMask[0] = gl_SampleMaskIn[0];
}
