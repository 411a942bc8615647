// The cost of one lane, vertex or texel in each hot routine of formats/ and the sampler. The
// "reference" row copies a float through an index, so that the others can be given as ratios.
#include <benchmark/benchmark.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "formats/compressibility.h"
#include "formats/decompress.h"
#include "formats/format.h"
#include "formats/vertex_fetch.h"
#include "shader_model/texture/footprint_recorder.h"

namespace tilecast::shader {
namespace {

constexpr uint32_t kSide = 1024;
constexpr uint32_t kBatches = 512;
constexpr uint32_t kBatchesAcross = 16;
using Lanes = std::array<float, kImageOpLanes>;

std::span<const std::byte> noise() {
  static const std::vector<std::byte> kBytes = [] {
    std::vector<std::byte> bytes(size_t{kSide} * kSide * 4);
    std::mt19937 random(1);
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(random());
    return bytes;
  }();
  return kBytes;
}

void count_items(benchmark::State& state, double items) {
  state.counters["per_item"] = {
      items, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

std::array<uint32_t, kImageOpLanes> mesh_indices() {
  std::array<uint32_t, kImageOpLanes> elements{};
  for (uint32_t i = 0; i < elements.size(); ++i) elements[i] = i * 7 % 200;
  return elements;
}

void reference(benchmark::State& state) {
  auto elements = mesh_indices();
  const std::vector<float> source(200);
  Lanes out{};
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(elements);
    for (size_t i = 0; i < out.size(); ++i) out[i] = source[elements[i]];
    benchmark::DoNotOptimize(out);
  }
  count_items(state, kImageOpLanes);
}

void fetch_vec3(benchmark::State& state) {
  const auto elements = mesh_indices();
  std::array<Lanes, 3> out{};
  while (state.KeepRunning()) {
    fetch_attribute({noise(), VK_FORMAT_R32G32B32_SFLOAT, 32}, elements,
                    {out[0].data(), out[1].data(), out[2].data()});
  }
  count_items(state, kImageOpLanes);
}

void decode(benchmark::State& state, VkFormat format) {
  std::vector<std::byte> texels(noise().size());
  while (state.KeepRunning()) decompress({noise(), format, kSide, kSide}, texels);
  count_items(state, kSide * kSide);
}

void compressibility(benchmark::State& state) {
  while (state.KeepRunning()) compressed_share({noise(), VK_FORMAT_R8G8B8A8_UNORM, kSide, kSide});
  count_items(state, kSide * kSide);
}

Texture bc3_texture() {
  return Texture({.format = VK_FORMAT_BC3_UNORM_BLOCK,
                  .extent = {kSide, kSide, 1},
                  .levels = 11,
                  .read = [](uint32_t, uint64_t offset_bytes, uint64_t size_bytes) {
                    return noise().subspan(offset_bytes, size_bytes);
                  }});
}

// Batches of 16x8 pixels on a turned surface with 1.4 texels to a pixel across and 2.7 down.
std::vector<std::array<Lanes, 2>> surface_coordinates() {
  std::vector<std::array<Lanes, 2>> batches(kBatches);
  for (uint32_t batch = 0; batch < kBatches; ++batch) {
    for (uint32_t lane = 0; lane < kImageOpLanes; ++lane) {
      const uint32_t x = batch / 2 % kBatchesAcross * 16 + lane / 4 % 8 * 2 + lane % 2;
      const uint32_t y =
          batch / 2 / kBatchesAcross * 16 + batch % 2 * 8 + lane / 32 * 2 + lane / 2 % 2;
      batches[batch][0][lane] = (1.3F * float(x) + 0.9F * float(y)) / kSide;
      batches[batch][1][lane] = (2.5F * float(y) - 0.5F * float(x)) / kSide;
    }
  }
  return batches;
}

Sampler trilinear(float anisotropy) {
  return {.mag_filter = VK_FILTER_LINEAR,
          .min_filter = VK_FILTER_LINEAR,
          .mipmap_mode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
          .max_anisotropy = anisotropy};
}

// A cold texture has its blocks decoded anew in each iteration.
void alpha_test(benchmark::State& state, float anisotropy, bool cold) {
  const auto batches = surface_coordinates();
  Texture texture = bc3_texture();
  Lanes alpha{};
  while (state.KeepRunning()) {
    if (cold) texture = bc3_texture();
    for (const auto& [u, v] : batches) {
      read_texels(texture, trilinear(anisotropy),
                  {.lanes = kImageOpLanes, .coords = {u.data(), v.data()}},
                  {nullptr, nullptr, nullptr, alpha.data()});
    }
  }
  count_items(state, kBatches * kImageOpLanes);
}

void footprint(benchmark::State& state, float anisotropy) {
  const auto batches = surface_coordinates();
  const Texture texture = bc3_texture();
  while (state.KeepRunning()) {
    FootprintRecorder recorder;
    for (uint32_t batch = 0; batch < kBatches; ++batch) {
      batch % 2 == 0 ? recorder.begin_sample(1) : recorder.begin_batch();
      const auto& [u, v] = batches[batch];
      recorder.record(0, texture, trilinear(anisotropy),
                      {.lanes = kImageOpLanes, .coords = {u.data(), v.data()}});
    }
    benchmark::DoNotOptimize(recorder.finish());
  }
  count_items(state, kBatches * kImageOpLanes);
}

BENCHMARK(reference);
BENCHMARK(fetch_vec3);
BENCHMARK_CAPTURE(decode, bc3, VK_FORMAT_BC3_UNORM_BLOCK);
BENCHMARK_CAPTURE(decode, bc7, VK_FORMAT_BC7_UNORM_BLOCK);
BENCHMARK_CAPTURE(decode, etc2, VK_FORMAT_ETC2_R8G8B8A8_UNORM_BLOCK);
BENCHMARK(compressibility);
BENCHMARK_CAPTURE(alpha_test, trilinear, 1, false);
BENCHMARK_CAPTURE(alpha_test, trilinear_cold, 1, true);
BENCHMARK_CAPTURE(alpha_test, anisotropic, 4, false);
BENCHMARK_CAPTURE(alpha_test, anisotropic_cold, 4, true);
BENCHMARK_CAPTURE(footprint, trilinear, 1);
BENCHMARK_CAPTURE(footprint, anisotropic, 4);

}  // namespace
}  // namespace tilecast::shader
