#include "shader_model/texture/sampler.h"

#include <algorithm>
#include <bit>

#include "formats/vertex_fetch.h"
#include "shader_model/texture/ellipses.h"
#include "shader_model/texture/taps.h"
#include "shader_model/texture/tile_decoder.h"

namespace tilecast::shader {
namespace {

using ChannelValues = std::array<PerLane<float>, 4>;

// What a component of the result is, after the view's swizzle.
struct ComponentSource {
  bool constant = true;
  uint32_t channel = 0;
  float value = 0;
};

ComponentSource component_source(const Texture::Levels& texture, uint32_t component) {
  const VkComponentMapping& mapping = texture.view().swizzle;
  const VkComponentSwizzle swizzle =
      std::array{mapping.r, mapping.g, mapping.b, mapping.a}[component];
  if (swizzle == VK_COMPONENT_SWIZZLE_ZERO) return {};
  if (swizzle == VK_COMPONENT_SWIZZLE_ONE) return {.value = missing_component(texture.format(), 3)};
  const bool named = swizzle >= VK_COMPONENT_SWIZZLE_R && swizzle <= VK_COMPONENT_SWIZZLE_A;
  const uint32_t channel = named ? swizzle - VK_COMPONENT_SWIZZLE_R : component;
  if (channel < texture.format().channels) return {.constant = false, .channel = channel};
  return {.value = missing_component(texture.format(), channel)};
}

TapSource tap_source(const TextureAccess& access, const Plane& plane, uint32_t channel) {
  if (access.op.kind == ImageOpKind::kFetch) return {plane};
  return {plane, std::bit_cast<float>(access.sampler.border_bits[channel])};
}

// The region of scattered taps holds many tiles that none of them touches.
std::array<Plane, 4> decode_under(const Taps& taps, const Texture::Levels& texture, uint32_t level,
                                  uint32_t channels) {
  constexpr uint32_t kFewTiles = 8;
  const uint32_t missing = texture.missing_tiles(level, channels, taps.region);
  if (missing == 0) return texture.decode(level, channels, {});
  if (missing <= kFewTiles) return texture.decode(level, channels, taps.region);
  const int column_shift = texture.shape(level).column_shift;
  for (uint32_t lane = 0; lane < taps.lanes; ++lane) {
    if (taps.members[lane] == 0) continue;
    for (uint32_t corner = 0; corner < taps.corners; ++corner) {
      const int32_t band = taps.row[corner][lane] >> kBandShift;
      texture.decode(level, channels,
                     {1U << (taps.x[corner][lane] >> column_shift), ~0U, band, band});
    }
  }
  return texture.decode(level, channels, {});
}

void read_level(const TextureAccess& access, const Lookup& lookup, uint32_t level,
                uint32_t channels, ChannelValues& values) {
  if (lookup.elliptical) return filter_ellipses(access, lookup, level, channels, values);
  Taps taps;
  place_taps(access, lookup, level, taps);
  const std::array<Plane, 4> planes = decode_under(taps, access.texture, level, channels);
  const bool exact = access.op.kind == ImageOpKind::kFetch || access.texture.format().integer();
  for (; channels != 0; channels &= channels - 1) {
    const int c = std::countr_zero(channels);
    const TapSource source = tap_source(access, planes[c], c);
    exact ? pick_taps(access, taps, 0, source, values[c])
          : blend_taps(access, taps, source, values[c]);
  }
}

// Drivers filter such textures in fixed point, so a trace of a neighbour does not pass `alpha > 0`.
bool filters_to_8_bits(const TextureAccess& access, const Lookup& lookup) {
  const FormatInfo& format = access.texture.format();
  return access.op.kind == ImageOpKind::kSample && !lookup.elliptical && !access.texture.cube() &&
         !format.srgb && unorm8_channels(format) != 0;
}

void sample_or_fetch(const TextureAccess& access, const Lookup& lookup,
                     const TexelArrays& results) {
  std::array<ComponentSource, 4> sources;
  ChannelValues values;
  uint32_t channels = 0;
  for (uint32_t component = 0; component < results.size(); ++component) {
    if (!results[component]) continue;
    const ComponentSource& source = sources[component] =
        component_source(access.texture, component);
    if (source.constant) continue;
    channels |= 1U << source.channel;
    std::fill_n(values[source.channel].begin(), lookup.lanes, 0);
  }
  for (uint32_t levels = channels == 0 ? 0 : lookup.levels; levels != 0; levels &= levels - 1) {
    read_level(access, lookup, std::countr_zero(levels), channels, values);
  }
  if (filters_to_8_bits(access, lookup)) {
    for (; channels != 0; channels &= channels - 1) {
      round_to_unorm8(lookup.lanes, values[std::countr_zero(channels)]);
    }
  }
  for (uint32_t component = 0; component < results.size(); ++component) {
    if (!results[component]) continue;
    const ComponentSource& source = sources[component];
    source.constant ? std::fill_n(results[component], lookup.lanes, source.value)
                    : std::copy_n(values[source.channel].begin(), lookup.lanes, results[component]);
  }
}

void gather_corners(const TextureAccess& access, const Lookup& lookup, const TexelArrays& results) {
  constexpr uint32_t kCornerOfComponent[4] = {0b10, 0b11, 0b01, 0b00};
  const ComponentSource source = component_source(access.texture, access.op.gather_component % 4);
  ChannelValues values;
  for (PerLane<float>& corner : values) std::fill_n(corner.begin(), lookup.lanes, source.value);
  if (!source.constant) {
    Taps taps;
    place_taps(access, lookup, 0, taps);
    const Plane plane = decode_under(taps, access.texture, 0, 1U << source.channel)[source.channel];
    for (size_t component = 0; component < results.size(); ++component) {
      if (!results[component]) continue;
      pick_taps(access, taps, kCornerOfComponent[component] % taps.corners,
                tap_source(access, plane, source.channel), values[component]);
    }
  }
  for (size_t component = 0; component < results.size(); ++component) {
    if (results[component])
      std::copy_n(values[component].begin(), lookup.lanes, results[component]);
  }
}

}  // namespace

void read_texels(const Texture& texture, const Sampler& sampler, const ImageOp& op,
                 const TexelArrays& results) {
  const TextureAccess access{texture.levels(), sampler, op};
  Lookup lookup;
  locate(access, LookupPurpose::kValues, lookup);
  op.kind == ImageOpKind::kGather ? gather_corners(access, lookup, results)
                                  : sample_or_fetch(access, lookup, results);
}

void query_lod(const Texture& texture, const Sampler& sampler, const ImageOp& op,
               const TexelArrays& results) {
  ImageOp sample = op;
  sample.kind = ImageOpKind::kSample;
  Lookup lookup;
  locate({texture.levels(), sampler, sample}, LookupPurpose::kLodQuery, lookup);
  if (results[0]) std::copy_n(lookup.level.begin(), lookup.lanes, results[0]);
  if (results[1]) std::copy_n(lookup.lod.begin(), lookup.lanes, results[1]);
}

}  // namespace tilecast::shader
