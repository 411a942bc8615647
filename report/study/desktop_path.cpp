#include "report/study/desktop_path.h"

#include <fmt/core.h>

#include <set>

#include "formats/format.h"
#include "report/edits/work_items.h"
#include "report/output/page.h"

namespace tilecast::report {

std::vector<std::string> desktop_path_signs(const Workload& workload, const Gpu& gpu) {
  if (!workload.origin.presented_as.empty()) return {};
  std::set<ImageId> bc_textures;
  for_each_item(workload, [&](DrawRef ref) {
    for (const ImageId image : work_item(workload, ref).images_read) {
      const Compression compression = format_info(workload.images[image].image.format).compression;
      if (compression == Compression::kBc && !gpu.formats.bc) bc_textures.insert(image);
    }
  });
  std::set<ImageId> backed_samples;
  size_t extra_stages = 0;
  for (const PassWork& pass : workload.passes) {
    for (const AttachmentWork& attachment : pass.attachments) {
      const VkImageUsageFlags usage = workload.images[attachment.image].image.usage;
      if (attachment.samples > 1 && !(usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT)) {
        backed_samples.insert(attachment.image);
      }
    }
    for (const DrawWork& draw : pass.draws) {
      extra_stages += workload.states[draw.state].other_stages != 0;
    }
  }
  std::vector<std::string> signs;
  const auto add = [&](size_t count, std::string_view noun, std::string_view remark) {
    if (count > 0) signs.push_back(fmt::format("{} {}", count_of(count, noun), remark));
  };
  add(bc_textures.size(), "texture", "in BC formats, which this GPU lacks");
  add(backed_samples.size(), "multisampled attachment", "without transient usage");
  add(extra_stages, "draw", "with tessellation, geometry or mesh shaders");
  return signs;
}

}  // namespace tilecast::report
