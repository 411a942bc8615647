#include "report/edits/texture_edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/memory_line.h"
#include "formats/format.h"
#include "report/edits/image_flow.h"

namespace tilecast::report {
namespace {

using shader::TextureProfile;

// A mipmapped read touches about one new texel for each pixel, and some of the next level.
constexpr float kMipmappedTexelsPerPixel = 1.5F;
// A bilinear footprint with no neighbours straddles this many lines.
constexpr float kLinesPerScatteredSample = 1.5F;

// The curve of data `size_ratio` times as large, whose misses each cost `bytes_ratio` times more.
void rescale_misses(TextureProfile& texture, double size_ratio, float bytes_ratio,
                    float most_bytes = HUGE_VALF) {
  const shader::MissCurve old = texture.miss_bytes_per_run;
  double cache_bytes = 1024;
  for (float& bytes : texture.miss_bytes_per_run) {
    bytes = std::min(shader::miss_bytes(old, cache_bytes / size_ratio) * bytes_ratio, most_bytes);
    cache_bytes *= 2;
  }
}

// Calls change(TextureProfile&, const Image&) on private copies of the profiles.
template <typename Change>
void change_textures(Workload& workload, const Selection& selection, Change change) {
  const ImageFlow flow(workload);
  const auto chosen = [&](const TextureProfile& texture) {
    if (texture.image >= workload.images.size() || texture.levels == 0) return false;
    return selection.images.empty() ? !flow.is_written(texture.image)
                                    : selection.has_image(texture.image);
  };
  const auto change_work = [&](ShaderWork& work) {
    if (!work.profile || std::ranges::none_of(work.profile->textures, chosen)) return;
    auto profile = std::make_shared<shader::ShaderProfile>(*work.profile);
    for (TextureProfile& texture : profile->textures) {
      if (chosen(texture)) change(texture, workload.images[texture.image].image);
    }
    work.profile = std::move(profile);
  };
  for (const DrawRef ref : selection.draws) {
    PassWork& pass = workload.passes[ref.pass];
    if (pass.kind == PassKind::kCompute) {
      change_work(pass.dispatches[ref.index].kernel);
    } else {
      change_work(pass.draws[ref.index].vertex);
      change_work(pass.draws[ref.index].fragment);
    }
  }
}

void set_attachment_format(Workload& workload, const Selection& selection, VkFormat format) {
  const FormatInfo& wanted = format_info(format);
  for (const uint32_t pass : selection.passes) {
    for (AttachmentWork& attachment : workload.passes[pass].attachments) {
      if (!selection.has_image(attachment.image)) continue;
      if (wanted.compressed() || wanted.has_depth() != format_info(attachment.format).has_depth()) {
        throw InputError(fmt::format("pass {} cannot draw into image {} as {}", pass,
                                     attachment.image, wanted.name));
      }
      attachment.format = workload.images[attachment.image].image.format = format;
    }
  }
}

}  // namespace

void set_texture_format(Workload& workload, const Selection& selection, VkFormat format) {
  change_textures(workload, selection, [&](TextureProfile& texture, const Image&) {
    const FormatInfo& old = format_info(texture.format);
    if (!old.known() || (old.has_depth() && selection.images.empty())) return;
    const double ratio = format_info(format).bytes_per_texel() / old.bytes_per_texel();
    rescale_misses(texture, ratio, ratio);
    texture.format = format;
  });
  if (!selection.images.empty()) set_attachment_format(workload, selection, format);
}

void set_texture_filter(Workload& workload, const Selection& selection, TextureFilter filter) {
  change_textures(workload, selection, [&](TextureProfile& texture, const Image& image) {
    // Without anisotropy the level follows the footprint's long axis, so fewer texels are read.
    const float probes = std::max(std::exchange(texture.anisotropic_probes, 1), 1.0F);
    if (image.mip_levels > 1) rescale_misses(texture, 1 / probes, 1 / probes);
    texture.linear_share = filter == TextureFilter::kNearest ? 0 : 1;
    if (filter != TextureFilter::kTrilinear) {
      texture.levels = 1;
    } else if (texture.levels == 1 && image.mip_levels > 1) {
      texture.levels = 1 + std::min(texture.level, 1.0F);
    }
  });
}

void add_mipmaps(Workload& workload, const Selection& selection) {
  change_textures(workload, selection, [](TextureProfile& texture, const Image& image) {
    const float minified = texture.texels_per_pixel / kMipmappedTexelsPerPixel;
    const auto texel_bytes = static_cast<float>(format_info(texture.format).bytes_per_texel());
    if (image.mip_levels > 1 || minified <= 1 || texel_bytes == 0) return;
    // Once a pixel spans a whole line, further minification fetches no more for each sample.
    const float waste = std::min(minified, kLineBytes / texel_bytes);
    rescale_misses(texture, 1 / minified, 1 / waste, kMipmappedTexelsPerPixel * texel_bytes);
    texture.level = std::log2(texture.texels_per_pixel) / 2;
    texture.texels_per_pixel = 1;
  });
}

void remove_mipmaps(Workload& workload, const Selection& selection) {
  change_textures(workload, selection, [](TextureProfile& texture, const Image& image) {
    if (image.mip_levels == 1) return;
    const float growth = std::exp2(2 * std::exchange(texture.level, 0));
    const float most_bytes = kLinesPerScatteredSample * kLineBytes;
    rescale_misses(texture, growth, growth, std::max(most_bytes, texture.miss_bytes_per_run[0]));
    texture.texels_per_pixel *= growth;
    texture.levels = 1;
  });
}

void allow_compression(Workload& workload, const Selection& selection) {
  std::vector<bool> stored_to(workload.images.size());
  for (const PassWork& pass : workload.passes) {
    for (const DispatchWork& dispatch : pass.dispatches) {
      for (const ImageId image : dispatch.images_written) stored_to[image] = true;
    }
  }
  for (const uint32_t pass : selection.passes) {
    for (const AttachmentWork& attachment : workload.passes[pass].attachments) {
      if (!selection.has_image(attachment.image) || stored_to[attachment.image]) continue;
      Image& image = workload.images[attachment.image].image;
      image.usage &= ~(VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT);
      image.flags &= ~(VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_ALIAS_BIT);
      image.tiling = VK_IMAGE_TILING_OPTIMAL;
    }
  }
}

}  // namespace tilecast::report
