#include <gtest/gtest.h>

#include <numeric>

#include "tests/shader_model/exec/twin.h"

namespace tilecast::shader {
namespace {

// Halves that count up, so that data read at any width and offset is distinct and finite.
std::vector<uint16_t> counting_halves() {
  std::vector<uint16_t> halves(4096);
  std::iota(halves.begin(), halves.end(), 0x3000);
  return halves;
}

TEST(AgainstLavapipe, BufferLayouts) {
  TwinResources resources;
  resources.add_buffer(4, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, device::bytes_of(counting_halves()));
  resources.add_buffer(5, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, device::bytes_of(counting_halves()));
  expect_as_lavapipe(
      {.declarations = R"(
    struct Light { vec3 colour; float range[2]; mat3x2 frame; };
    layout(binding = 4, std140) uniform U {
      float lone; mat3 columns; layout(row_major) mat4x3 rows[2]; layout(row_major) Light lights[4];
    };
    struct Packed { f16vec3 h; uint8_t byte; i16vec2 s; vec3 f; uint64_t wide; };
    layout(binding = 5, scalar) readonly buffer S { uint head; Packed packs[]; };
    layout(push_constant) uniform P { layout(offset = 16) vec4 pushed[3]; };)",
       .statements = "Light light = lights[u.x & 3u]; Packed pack = packs[t];",
       .results = {"lone", "columns[2]", "columns[u.x % 3u][u.y % 3u]", "rows[1][3]",
                   "rows[u.x & 1u][u.y & 3u]", "rows[0] * a", "light.colour", "light.range[1]",
                   "light.frame[2]", "vec3(pack.h)", "uint(pack.byte)", "ivec2(pack.s)", "pack.f",
                   "unpackUint2x32(pack.wide)", "vec3(packs[2].h)", "packs.length()", "pushed[1]",
                   "pushed[u.x % 3u]"}},
      resources);
}

TEST(AgainstLavapipe, StoresAreReadBack) {
  TwinResources resources;
  resources.add_buffer(4, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, device::bytes_of(counting_halves()));
  expect_as_lavapipe({.declarations = R"(
    struct Item { uint8_t low; uint8_t kept; float16_t h; vec3 f; mat2 m; };
    layout(binding = 4, scalar, row_major) coherent buffer S { Item items[]; };)",
                      .statements = R"(
    vec3 before = items[t].f;
    items[t].low = uint8_t(u.x);
    items[t].h = float16_t(floor(a.x));
    if (a.y > 0) items[t].f.zx = b.xy;
    items[t].m[1] = c.xy;
    memoryBarrierBuffer();)",
                      .results = {"before", "uvec2(items[t].low, items[t].kept)",
                                  "float(items[t].h)", "items[t].f", "vec4(items[t].m)"}},
                     resources);
}

TEST(AgainstLavapipe, PrivateArraysWithComputedIndices) {
  expect_as_lavapipe({.declarations = R"(
    const vec2 kTable[10] = vec2[](vec2(1, 2), vec2(3, 4), vec2(5, 6), vec2(7, 8), vec2(9, 10),
                                   vec2(11), vec2(12), vec2(13), vec2(14), vec2(15));
    struct Node { int id; vec3 at[3]; };
    Node nodes[6];)",
                      .statements = R"(
    vec4 x = a;
    x[u.x & 3u] = b[u.y & 3u];
    mat3 m = mat3(a, b, c.x);
    m[u.z % 3u] = c.yzw;
    for (int n = 0; n < 6; ++n) nodes[n] = Node(n, vec3[](a.xyz * n, b.xyz, c.xyz));
    nodes[v.x % 6u].at[v.y % 3u].y = 99;
    Node node = nodes[v.z % 6u];)",
                      .results = {"x", "m[u.w % 3u]", "(a + b)[w.x & 3u]", "kTable[w.y % 10u]",
                                  "node.id", "node.at[0] + node.at[1] + node.at[2]"}});
}

TEST(AgainstLavapipe, DeviceAddresses) {
  TwinResources resources;
  const std::vector<uint64_t> addresses{
      resources
          .add_buffer(5, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, device::bytes_of(counting_halves()))
          .address(),
      resources
              .add_buffer(6, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, device::bytes_of(counting_halves()))
              .address() +
          160};
  resources.add_buffer(4, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, device::bytes_of(addresses));
  expect_as_lavapipe(
      {.declarations = R"(
    layout(buffer_reference, buffer_reference_align = 16) buffer Vectors { vec4 at[]; };
    layout(buffer_reference, buffer_reference_align = 16) buffer One { uvec4 value; };
    layout(binding = 4) readonly buffer A { Vectors lists[2]; };)",
       .statements = R"(
    Vectors list = lists[u.x & 1u];
    One one = One(uvec2(lists[1])) + 200 + t;
    one.value.y = v.x;)",
       .results = {"list.at[t]", "lists[0].at[3]", "Vectors(uint64_t(list) + 32).at[1]",
                   "one.value", "(One(lists[1]) - 2).value"}},
      resources);
}

TEST(AgainstLavapipe, SharedMemoryAndBarriers) {
  expect_as_lavapipe(
      {.declarations = "shared uint sums[320]; shared vec3 points[320];",
       .statements = R"(
    uint own = gl_LocalInvocationIndex;
    sums[own] = u.x;
    points[own] = a.xyz;
    barrier();
    for (uint gap = 1; gap < gl_NumWorkGroups.x * 160u; gap *= 2u) {
      uint earlier = own >= gap ? sums[own - gap] : 0u;
      barrier();
      sums[own] += earlier;
      barrier();
    })",
       .results = {"sums[own]", "points[319u - own]", "gl_WorkGroupID", "gl_LocalInvocationID"},
       .group_threads = 320});
}

TEST(AgainstLavapipe, Atomics) {
  TwinResources resources;
  resources.add_buffer(4, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, device::bytes_of(counting_halves()));
  expect_as_lavapipe({.declarations = R"(
    layout(binding = 4) coherent buffer S { uint bins[8]; uint own[]; };
    shared int low, high;
    shared uint bits[3];)",
                      .statements = R"(
    if (t == 0u) { low = high = 0; bits = uint[](0, ~0u, 0); }
    barrier();
    atomicAdd(bins[u.x & 3u], v.x);
    atomicMax(bins[4], v.y);
    atomicMin(bins[5], v.z);
    atomicMin(low, i.y);
    atomicMax(high, i.y);
    atomicOr(bits[0], 1u << (w.x & 15u));
    atomicAnd(bits[1], ~(1u << (w.x & 7u)));
    atomicXor(bits[2], w.y);
    uint was = atomicExchange(own[t], u.z & 1u), second = atomicCompSwap(own[t], 1u, 55u);
    memoryBarrierBuffer();
    barrier();)",
                      .results = {"bins[t & 7u]", "ivec2(low, high)", "bits[t % 3u]",
                                  "uvec3(was, second, own[t])"},
                      .group_threads = 200,
                      .groups = 1},
                     resources);
}

TEST(AgainstLavapipe, Subgroups) {
  expect_as_lavapipe(
      {.statements = R"(
    uvec4 votes = subgroupBallot(a.x > 0);
    uint divergent = 0;
    if (b.x > 0) divergent = subgroupAdd(u.x) + subgroupBroadcastFirst(v.x) + uint(subgroupElect());)",
       .results =
           {"uvec4(gl_SubgroupSize, gl_SubgroupInvocationID, gl_SubgroupID, gl_NumSubgroups)",
            "uvec3(gl_SubgroupEqMask.x, gl_SubgroupLtMask.x, gl_SubgroupLeMask.x)",
            "uvec2(gl_SubgroupGtMask.x, gl_SubgroupGeMask.x)",
            "votes",
            "divergent",
            "bvec3(subgroupAny(a.x > 3), subgroupAll(a.x < 3), subgroupAllEqual(a.x < 3))",
            "subgroupBallotBitCount(votes)",
            "subgroupBallotInclusiveBitCount(votes)",
            "subgroupBallotExclusiveBitCount(votes)",
            "uvec2(subgroupBallotFindLSB(votes | 8u), subgroupBallotFindMSB(votes | 1u))",
            "bvec2(subgroupInverseBallot(votes), subgroupBallotBitExtract(votes, 2))",
            "subgroupBroadcast(a, 1)",
            "subgroupShuffle(a, u.x % gl_SubgroupSize)",
            "subgroupShuffleXor(u, 3)",
            "mix(subgroupShuffleUp(u.x, 1), 0u, gl_SubgroupInvocationID == 0u)",
            "subgroupQuadSwapVertical(a)",
            "subgroupQuadBroadcast(a, 2)",
            "subgroupAdd(a)",
            "subgroupInclusiveMul(u | 1u)",
            "subgroupExclusiveAdd(u)",
            "subgroupMin(i)",
            "subgroupInclusiveMax(a)",
            "subgroupXor(u)",
            "subgroupOr(a.x > 3)"},
       .tolerance = 1e-5F});
}

}  // namespace
}  // namespace tilecast::shader
