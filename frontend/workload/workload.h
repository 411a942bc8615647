// All that pricing needs to know about a frame, for any GPU. It is plain data, so a what-if can
// copy and edit it. Passes, draws, dispatches, images and shaders have the Frame's indices.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "capture/frame/frame.h"
#include "frontend/workload/geometry.h"
#include "frontend/workload/visibility.h"
#include "shader_model/ir/interface.h"
#include "shader_model/profile/shader_profile.h"

namespace tilecast {

struct ShaderWork {
  ShaderId shader = kNone;
  std::shared_ptr<const shader::ShaderProfile> profile;  // null if nothing ran
};

struct DrawWork {
  std::string name;  // its debug label or pipeline name, or else a description
  LabelId label = kNone;
  uint32_t subpass = 0;
  StateId state = kNone;
  uint32_t sub_draws = 1;  // of a multi-draw or indirect command
  uint32_t instances = 1;
  bool indirect = false;
  bool occlusion_query = false;
  // Replaces every colour of its subpass: no blending, discard, partial mask or read of the tile.
  // In a subpass with no colours, it writes depth without discard.
  bool occludes = false;
  uint64_t signature = 0;  // equal for draws with the same state, geometry and data
  std::string unmodelled;  // why its cost is missing or partial; empty if it is not

  GeometryCounts geometry;
  FragmentCounts fragments;
  ShaderWork vertex;
  ShaderWork fragment;
  std::vector<ImageId> images_read;
};

struct AttachmentWork {
  ImageId image = kNone;
  uint32_t mip_level = 0;
  uint32_t base_layer = 0;
  VkFormat format = VK_FORMAT_UNDEFINED;
  uint32_t samples = 1;
  VkAttachmentLoadOp load = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
  VkAttachmentStoreOp store = VK_ATTACHMENT_STORE_OP_STORE;
  VkAttachmentLoadOp stencil_load = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
  VkAttachmentStoreOp stencil_store = VK_ATTACHMENT_STORE_OP_DONT_CARE;
  float compressed_share = 1;  // size under lossless block compression over raw size
  float unchanged_share = 0;   // of the cells, whose stored pixels equal those before the frame
};

struct DispatchWork {
  std::string name;
  LabelId label = kNone;
  std::array<uint32_t, 3> groups{};
  ShaderWork kernel;
  std::string unmodelled;
  std::vector<ImageId> images_read;
  std::vector<ImageId> images_written;
};

struct PassWork {
  PassKind kind = PassKind::kRender;
  std::string name;  // never empty
  uint32_t queue = 0;
  uint32_t submit = 0;
  std::vector<Dependency> dependencies;

  VkRect2D area{};
  uint32_t layers = 1;  // or views
  std::vector<AttachmentWork> attachments;
  std::vector<Subpass> subpasses;
  std::vector<DrawWork> draws;
  std::vector<AttachmentClear> clears;
  std::shared_ptr<const CellGrid> grid;  // never null in a render pass; shared to keep copies cheap

  std::vector<DispatchWork> dispatches;
  std::vector<Transfer> transfers;
};

struct ImageWork {
  Image image;
  float compressed_share = 1;  // as for an attachment, if this frame renders to it
};

struct ShaderCode {
  std::string name;                              // never empty
  uint64_t hash = 0;                             // of its SPIR-V and specialisations
  std::shared_ptr<const shader::Module> module;  // null if it could not be read
};

struct Workload {
  uint32_t frame_number = 0;
  CaptureOrigin origin;
  std::vector<PassWork> passes;
  std::vector<ImageWork> images;
  std::vector<ImageId> presented;
  std::vector<ShaderCode> shaders;
  std::vector<DrawState> states;
  std::vector<std::string> labels;
  std::vector<std::string> unmodelled;  // about the frame as a whole
};

}  // namespace tilecast
