// Image instructions over a batch of lanes.
//
//   ImageOp op{.kind = ImageOpKind::kSample, .lanes = 128, .coords = {u, v}};
//   read_texels(texture, sampler, op, {nullptr, nullptr, nullptr, alpha});
//
// Every operand and result is an array of 32-bit values, one for each lane, with room for the lane
// count rounded up to a multiple of 8. Integers are stored as their bits. Any values are safe,
// also in lanes that are not active.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "shader_model/texture/texture.h"

namespace tilecast::shader {

inline constexpr uint32_t kImageOpLanes = 128;

enum class ImageOpKind : uint8_t {
  kSample,
  kGather,
  kFetch,  // integer coordinates and lod; also storage images, input attachments and texel buffers
};

enum class LodSource : uint8_t {
  kImplicit,  // from the differences within each quad of lanes; `lod` is a bias
  kExplicit,
  kGradients,
};

// A null operand is absent, and counts as zero.
struct ImageOp {
  ImageOpKind kind = ImageOpKind::kSample;
  LodSource lod_source = LodSource::kImplicit;  // of kSample
  uint32_t lanes = 0;
  // Results in other lanes are arbitrary. Their coordinates still give their quad's derivatives.
  std::array<uint64_t, kImageOpLanes / 64> active{~uint64_t{0}, ~uint64_t{0}};
  // As in SPIR-V, with the layer after the view's dimensions, and any projection divided out.
  std::array<const float*, 4> coords{};
  const float* lod = nullptr;
  const float* min_lod = nullptr;
  std::array<const float*, 3> ddx{};
  std::array<const float*, 3> ddy{};
  std::array<const float*, 3> offsets{};   // integers, in texels
  const float* depth_reference = nullptr;  // a comparison's result is the first component
  uint32_t gather_component = 0;
};

// Where each component goes; null for those that are not wanted, which then cost nothing. Results
// may overwrite operands.
using TexelArrays = std::array<float*, 4>;

// An image view ready for sampling. Making one reads nothing, and threads can share it. It keeps
// the texels that it has decoded, so use one for all the draws that see the same contents.
// A texel buffer is a 1D view.
class Texture {
 public:
  explicit Texture(TextureView view);
  Texture(Texture&& other) noexcept;
  Texture& operator=(Texture&& other) noexcept;
  ~Texture();

  // With its extent, levels and layers brought within Vulkan's limits.
  const TextureView& view() const;

  // As OpImageQuerySizeLod gives it: the view's dimensions, then its layers or cubes.
  std::array<uint32_t, 4> size(uint32_t level) const;

  class Levels;
  const Levels& levels() const { return *levels_; }

 private:
  std::unique_ptr<Levels> levels_;
};

// kFetch ignores the sampler.
void read_texels(const Texture& texture, const Sampler& sampler, const ImageOp& op,
                 const TexelArrays& results);

// OpImageQueryLod: the level that would be read, then the level of detail before clamping.
void query_lod(const Texture& texture, const Sampler& sampler, const ImageOp& op,
               const TexelArrays& results);

}  // namespace tilecast::shader
