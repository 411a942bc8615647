#version 450
#extension GL_GOOGLE_include_directive : require
// Depth alone, for a material with holes.
#include "constants.glsl"
#include "material.glsl"

void main() { test_alpha(base_color().a); }
