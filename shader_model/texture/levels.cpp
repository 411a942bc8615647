#include "shader_model/texture/levels.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <utility>

#include "base/error.h"
#include "shader_model/texture/tile_decoder.h"

namespace tilecast::shader {
namespace {

constexpr uint32_t kMaxTexelBufferWidth = 1U << 28;
constexpr uint32_t kMaxImageSide = 1U << 16;
constexpr uint32_t kMaxImageSlices = 1U << 12;
constexpr uint64_t kMaxLevelTexels = uint64_t{1} << 29;
constexpr int kLeastColumnShift = 6;
constexpr size_t kPlanePaddingBytes = 4;

uint32_t view_dimensions(VkImageViewType type) {
  if (type == VK_IMAGE_VIEW_TYPE_1D || type == VK_IMAGE_VIEW_TYPE_1D_ARRAY) return 1;
  return type == VK_IMAGE_VIEW_TYPE_3D ? 3 : 2;
}

}  // namespace

Texture::Levels::Levels(TextureView view)
    : view_(std::move(view)),
      format_(format_info(aspect_format(view_.format, view_.aspect))),
      dimensions_(view_dimensions(view_.type)),
      cube_(view_.type == VK_IMAGE_VIEW_TYPE_CUBE || view_.type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY),
      arrayed_(view_.type == VK_IMAGE_VIEW_TYPE_1D_ARRAY ||
               view_.type == VK_IMAGE_VIEW_TYPE_2D_ARRAY ||
               view_.type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY),
      unorm8_channels_(unorm8_channels(format_)),
      levels_(std::clamp(view_.levels, 1U, kMaxTextureLevels)) {
  VkExtent3D& extent = view_.extent;
  extent.width =
      std::clamp(extent.width, 1U, dimensions_ > 1 ? kMaxImageSide : kMaxTexelBufferWidth);
  extent.height = std::clamp(extent.height, 1U, dimensions_ > 1 ? kMaxImageSide : 1);
  extent.depth = std::clamp(extent.depth, 1U, dimensions_ > 2 ? kMaxImageSlices : 1);
  const uint32_t faces = cube_ ? kCubeFaces : 1;
  view_.layers =
      std::clamp(view_.layers / faces, 1U, arrayed_ ? kMaxImageSlices / faces : 1) * faces;
  view_.levels = levels_.size();
  for (uint32_t level = 0; level < view_.levels; ++level) {
    const VkExtent3D size = mip_extent(extent, level);
    LevelShape& shape = levels_[level].shape;
    shape.size = {int32_t(size.width), int32_t(size.height), int32_t(size.depth)};
    shape.rows = static_cast<int32_t>(size.height * size.depth * view_.layers);
    shape.column_shift = std::max<int>(kLeastColumnShift, std::bit_width((size.width - 1) / 32));
  }
}

void Texture::Levels::allocate(Level& level, uint32_t channel) const {
  const std::scoped_lock lock(level.mutex);
  Channel& plane = level.channels[channel];
  if (plane.texels) return;
  const uint64_t texels = uint64_t(level.shape.size[0]) * level.shape.rows;
  if (texels > kMaxLevelTexels) {
    throw InputError("a sampled image has " + std::to_string(texels) +
                     " texels in one level, and the limit is " + std::to_string(kMaxLevelTexels));
  }
  plane.decoded_columns =
      std::vector<std::atomic<uint32_t>>(((level.shape.rows - 1) >> kBandShift) + 1);
  // Left uninitialised, so that the pages of tiles which nothing touches cost nothing.
  const size_t size_bytes = texels * ((unorm8_channels_ >> channel & 1) != 0 ? 1 : 4);
  plane.texels = std::make_unique_for_overwrite<std::byte[]>(size_bytes + kPlanePaddingBytes);
  std::memset(plane.texels.get() + size_bytes, 0, kPlanePaddingBytes);
  plane.allocated.store(true, std::memory_order_release);
}

void Texture::Levels::decode_band(uint32_t level, uint32_t channels, int32_t band,
                                  uint32_t columns) const {
  Level& stored = levels_[level];
  const LevelShape& shape = stored.shape;
  const std::scoped_lock lock(stored.mutex);
  for (; columns != 0; columns &= columns - 1) {
    const int column = std::countr_zero(columns);
    std::array<std::byte*, 4> planes{};
    for (size_t c = 0; c < planes.size(); ++c) {
      const Channel& plane = stored.channels[c];
      if ((channels >> c & 1) != 0 && (plane.decoded_columns[band] >> column & 1) == 0) {
        planes[c] = plane.texels.get();
      }
    }
    if (planes == std::array<std::byte*, 4>{}) continue;
    decode_tile(
        *this, level,
        {column << shape.column_shift, std::min((column + 1) << shape.column_shift, shape.size[0]),
         band << kBandShift, std::min((band + 1) << kBandShift, shape.rows)},
        planes);
    for (size_t c = 0; c < planes.size(); ++c) {
      if (planes[c]) stored.channels[c].decoded_columns[band] |= 1U << column;
    }
  }
}

uint32_t Texture::Levels::missing_columns(uint32_t level, uint32_t channels,
                                          const TileRegion& region, int32_t band) const {
  if ((region.bands >> (band % 32) & 1) == 0) return 0;
  uint32_t missing = 0;
  for (; channels != 0; channels &= channels - 1) {
    const Channel& plane = levels_[level].channels[std::countr_zero(channels)];
    if (!plane.allocated.load(std::memory_order_acquire)) return region.columns;
    missing |= region.columns & ~plane.decoded_columns[band].load(std::memory_order_acquire);
  }
  return missing;
}

uint32_t Texture::Levels::missing_tiles(uint32_t level, uint32_t channels,
                                        const TileRegion& region) const {
  uint32_t count = 0;
  for (int32_t band = region.first_band; band <= region.last_band; ++band) {
    count += std::popcount(missing_columns(level, channels, region, band));
  }
  return count;
}

std::array<Plane, 4> Texture::Levels::decode(uint32_t level, uint32_t channels,
                                             const TileRegion& region) const {
  std::array<Plane, 4> planes{};
  for (uint32_t rest = channels; rest != 0; rest &= rest - 1) {
    const int c = std::countr_zero(rest);
    const Channel& plane = levels_[level].channels[c];
    if (!plane.allocated.load(std::memory_order_acquire)) allocate(levels_[level], c);
    planes[c] = {plane.texels.get(), (unorm8_channels_ >> c & 1) != 0};
  }
  for (int32_t band = region.first_band; band <= region.last_band; ++band) {
    const uint32_t missing = missing_columns(level, channels, region, band);
    if (missing != 0) decode_band(level, channels, band, missing);
  }
  return planes;
}

Texture::Texture(TextureView view) : levels_(std::make_unique<Levels>(std::move(view))) {}
Texture::Texture(Texture&& other) noexcept = default;
Texture& Texture::operator=(Texture&& other) noexcept = default;
Texture::~Texture() = default;

const TextureView& Texture::view() const { return levels_->view(); }

std::array<uint32_t, 4> Texture::size(uint32_t level) const {
  std::array<uint32_t, 4> size{};
  if (level >= view().levels) return size;
  const uint32_t dimensions = levels_->dimensions();
  std::copy_n(levels_->shape(level).size.begin(), dimensions, size.begin());
  if (levels_->arrayed()) size[dimensions] = view().layers / (levels_->cube() ? kCubeFaces : 1);
  return size;
}

}  // namespace tilecast::shader
