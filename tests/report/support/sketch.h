// Builds frames of several passes in memory, out of flat patches of triangles.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "capture/frame/frame.h"

namespace tilecast::report_test {

// Bodies of main(), which may read `uv` and `image`, and write `colour`.
inline constexpr const char* kFlat = "colour = vec4(0.5);";
inline constexpr const char* kTextured = "colour = texture(image, uv);";
inline constexpr const char* kCostly =
    "vec4 x = uv.xyyx; for (int i = 0; i < 30; ++i) x = x * x.yzwx + 0.1; colour = x;";

struct Patch {
  std::string name = "patch";
  std::array<float, 4> box{0, 0, 1, 1};  // left, top, right and bottom, as shares of the target
  float depth = 0.5F;
  uint32_t cells = 1;  // on each side, of two triangles each
  std::string shader = kFlat;
  ImageId texture = kNone;
  float anisotropy = 1;
  bool blend = false;
  bool depth_only = false;
  bool shuffled = false;  // triangles in no order, and vertices far apart
  VkCompareOp compare = VK_COMPARE_OP_LESS_OR_EQUAL;
  bool depth_write = true;
  std::string vertex_code;  // ends the vertex shader's main()
};

struct Target {
  ImageId image = kNone;
  VkAttachmentLoadOp load = VK_ATTACHMENT_LOAD_OP_CLEAR;
  VkAttachmentStoreOp store = VK_ATTACHMENT_STORE_OP_STORE;
};

class Sketch {
 public:
  explicit Sketch(uint32_t width = 512, uint32_t height = 256);

  // Of the screen's size.
  ImageId target(std::string name, VkFormat format = VK_FORMAT_R8G8B8A8_UNORM,
                 uint32_t samples = 1);
  ImageId texture(std::string name, uint32_t side, bool mipmapped,
                  VkFormat format = VK_FORMAT_R8G8B8A8_UNORM);

  // A single-sampled colour after multisampled ones is their resolve target.
  Pass& pass(std::string name, const std::vector<Target>& targets);
  // Clears and draws to the screen, with a depth buffer that is not stored.
  Pass& main_pass();
  void draw(const Patch& patch);

  void transfer(TransferKind kind, ImageId from, ImageId to);
  void upload();
  void dispatch(uint32_t group_threads, uint32_t groups, ImageId written);

  // The frames' blobs must all be this sketch's.
  void save(const std::filesystem::path& path, std::span<const Frame> frames) const;

  Frame frame;
  ImageId screen = kNone;
  ImageId depth = kNone;

 private:
  BlobId blob(std::span<const std::byte> bytes);
  ViewId view(ImageId image, bool with_texels);
  ShaderId shader(VkShaderStageFlagBits stage, const std::string& source);
  StateId state_for(const Patch& patch);

  VkExtent2D extent_;
  std::shared_ptr<MemoryBlobs> blobs_ = std::make_shared<MemoryBlobs>();
  std::map<std::vector<std::byte>, BlobId> blob_ids_;
  std::map<std::string, uint32_t> made_;  // shaders, states and descriptor sets, by a description
};

}  // namespace tilecast::report_test
