#include <fmt/core.h>

#include <map>
#include <set>

#include "formats/format.h"
#include "tile_model/price.h"

namespace tilecast {
namespace {

// Empty if the GPU can sample the format.
std::string_view missing_family(VkFormat format, const TextureFormats& formats) {
  const Compression compression = format_info(format).compression;
  if (compression == Compression::kBc && !formats.bc) return "BC";
  if (compression == Compression::kEtc2 && !formats.etc2) return "ETC2";
  return compression == Compression::kAstc && !formats.astc ? "ASTC" : "";
}

struct Affected {
  std::string_view first_name;
  size_t count = 0;
};

}  // namespace

std::vector<std::string> list_unmodelled(const Workload& workload, const Gpu& gpu) {
  std::map<std::string_view, Affected> by_reason;
  std::set<std::string_view> missing_formats;
  const auto note = [&](const auto& command) {
    if (!command.unmodelled.empty()) {
      ++by_reason.try_emplace(command.unmodelled, Affected{command.name}).first->second.count;
    }
    for (const ImageId image : command.images_read) {
      missing_formats.insert(missing_family(workload.images[image].image.format, gpu.formats));
    }
  };
  for (const PassWork& pass : workload.passes) {
    for (const DrawWork& draw : pass.draws) note(draw);
    for (const DispatchWork& dispatch : pass.dispatches) note(dispatch);
  }

  std::vector<std::string> list = workload.unmodelled;
  for (const auto& [reason, affected] : by_reason) {
    const std::string others = affected.count > 1 ? fmt::format(" and {} more", affected.count - 1) : "";
    list.push_back(fmt::format("{} ({}{})", reason, affected.first_name, others));
  }
  missing_formats.erase("");
  for (const std::string_view family : missing_formats) {
    list.push_back(fmt::format("{} has no {} textures; they are priced as if it had", gpu.name, family));
  }
  return list;
}

}  // namespace tilecast
