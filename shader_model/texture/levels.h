// A texture's texels as planes: one array for each level and channel, decoded a tile at a time when
// first touched. The layers and slices of a level are stacked, so a texel is a column and a row.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "formats/format.h"
#include "shader_model/texture/sampler.h"

namespace tilecast::shader {

inline constexpr uint32_t kMaxTextureLevels = 16;
inline constexpr int32_t kCubeFaces = 6;
inline constexpr int kBandShift = 4;  // a band of 16 rows is as high as a tile

struct LevelShape {
  std::array<int32_t, 3> size{1, 1, 1};
  int32_t rows = 1;
  int column_shift = 0;  // log2 of a tile's width; a level is at most 32 tiles wide
};

// Tiles that include all those a batch touches.
struct TileRegion {
  uint32_t columns = 0;
  uint32_t bands = 0;  // modulo 32
  int32_t first_band = 0;
  int32_t last_band = -1;
};

// Followed by padding, so that any texel can be loaded as the start of a 32-bit word.
struct Plane {
  const void* texels = nullptr;
  bool unorm8 = false;  // otherwise 32-bit floats or integers
};

class Texture::Levels {
 public:
  explicit Levels(TextureView view);

  const TextureView& view() const { return view_; }
  // Of the view's aspect.
  const FormatInfo& format() const { return format_; }
  uint32_t dimensions() const { return dimensions_; }  // 2 for a cube's faces
  bool cube() const { return cube_; }
  bool arrayed() const { return arrayed_; }
  const LevelShape& shape(uint32_t level) const { return levels_[level].shape; }

  // The planes of a mask of channels that the format has, valid within the region.
  std::array<Plane, 4> decode(uint32_t level, uint32_t channels, const TileRegion& region) const;

  // How many tiles of the region decode() has yet to decode.
  uint32_t missing_tiles(uint32_t level, uint32_t channels, const TileRegion& region) const;

 private:
  struct Channel {
    std::atomic<bool> allocated = false;
    std::unique_ptr<std::byte[]> texels;
    std::vector<std::atomic<uint32_t>> decoded_columns;  // for each band
  };
  struct Level {
    LevelShape shape;
    std::mutex mutex;
    std::array<Channel, 4> channels;
  };

  void allocate(Level& level, uint32_t channel) const;
  uint32_t missing_columns(uint32_t level, uint32_t channels, const TileRegion& region,
                           int32_t band) const;
  void decode_band(uint32_t level, uint32_t channels, int32_t band, uint32_t columns) const;

  TextureView view_;
  const FormatInfo& format_;
  uint32_t dimensions_;
  bool cube_;
  bool arrayed_;
  uint32_t unorm8_channels_;
  mutable std::vector<Level> levels_;
};

}  // namespace tilecast::shader
