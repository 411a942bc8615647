// Runs a compute shader both on lavapipe and in the interpreter, and expects the same results.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "device/vulkan/descriptors.h"
#include "tests/shader_model/exec/test_bindings.h"

namespace tilecast::shader {

// The same resources for both.
class TwinResources {
 public:
  TwinResources();

  const device::Buffer& add_buffer(uint32_t binding, VkDescriptorType type,
                                   std::span<const std::byte> bytes);
  // Of random RGBA8 or R32 texels. Another with the same binding makes an array.
  void add_image(uint32_t binding, VkDescriptorType type, device::ImageDescription description);

  TestBindings bindings;
  std::vector<device::Descriptor> descriptors;

 private:
  device::Descriptor& descriptor(uint32_t binding, VkDescriptorType type);

  std::deque<device::Buffer> buffers_;
  std::deque<device::Image> images_;
  device::Owned<VkSampler> sampler_;
};

// Each thread, numbered `t`, starts with random vec4s a, b and c in [-4, 4], uvec4s u, v and w, and
// the same bits as ivec4s i, j and k. The buffers they came from are `reals[]` and `words[]`, at
// bindings 0 and 1, and the first 64 bytes of `reals` are also the push constants.
struct TwinShader {
  std::string declarations;  // bindings from 4 up are free
  std::string statements;
  // Expressions, evaluated after the statements, of any scalar or vector type of 32 bits or bool.
  std::vector<std::string> results;
  float tolerance = 0;  // of floats, relative to the larger of 1 and the value
  std::vector<uint32_t> constants;
  uint32_t group_threads = 96;
  uint32_t groups = 2;
};

// Also checks the shader as spirv-opt rewrites it, with phis and without calls.
void expect_as_lavapipe(const TwinShader& shader, TwinResources& resources);
void expect_as_lavapipe(const TwinShader& shader);

// Also checks it with the same data in every thread, which is computed once for a dispatch.
void expect_arithmetic_as_lavapipe(std::vector<std::string> results, float tolerance = 0);

}  // namespace tilecast::shader
