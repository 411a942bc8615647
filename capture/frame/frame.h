// One frame of a program as logical passes, with no trace of how Vulkan was asked for them.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "capture/frame/draw_state.h"
#include "capture/frame/resources.h"

namespace tilecast {

// The arguments of one direct draw.
struct DrawRange {
  uint32_t first = 0;  // index or vertex
  uint32_t count = 0;
  int32_t vertex_offset = 0;
  uint32_t first_instance = 0;
  uint32_t instance_count = 1;
};

// One draw command. A multi-draw or indirect command has a range for each of its draws.
struct Draw {
  LabelId label = kNone;
  uint32_t subpass = 0;
  StateId state = kNone;
  ShaderData data;
  std::vector<BufferRange> vertex_buffers;  // by binding number
  BufferRange index_buffer;
  uint32_t index_size_bytes = 0;  // zero if not indexed
  std::vector<DrawRange> ranges;
  BufferId indirect_buffer = kNone;
  bool occlusion_query = false;  // one of the program's own is active
};

// One rectangle of one attachment of a vkCmdClearAttachments.
struct AttachmentClear {
  uint32_t before_draw = 0;
  uint32_t subpass = 0;
  uint32_t attachment = 0;
  VkImageAspectFlags aspects = 0;
  VkClearValue value{};
  VkClearRect rect{};
};

struct Attachment {
  ViewId view = kNone;  // its `mips` are not used: contents are below
  VkAttachmentLoadOp load = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
  VkAttachmentStoreOp store = VK_ATTACHMENT_STORE_OP_STORE;
  VkAttachmentLoadOp stencil_load = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
  VkAttachmentStoreOp stencil_store = VK_ATTACHMENT_STORE_OP_DONT_CARE;
  VkClearValue clear{};
  // Depth and stencil that the pass loads. Absent where an earlier render pass or clear of this
  // frame was the last to write them, because the frontend carries those forward itself.
  BlobId loaded_depth = kNoBlob;
  BlobId loaded_stencil = kNoBlob;
  // Stored colour (or depth) after the pass. Absent where the next render pass loads it again.
  BlobId after_pass = kNoBlob;
  // Colour from before the frame, on the first pass that has an `after_pass` for this target.
  // Absent if the target went through an undefined layout, which makes a GPU forget its tiles.
  BlobId before_frame = kNoBlob;
};

// Indices into Pass::attachments, kNone where unused.
struct Subpass {
  std::vector<uint32_t> colours;
  std::vector<uint32_t> resolves;  // empty, or one for each colour
  std::vector<uint32_t> inputs;
  uint32_t depth_stencil = kNone;
  uint32_t depth_stencil_resolve = kNone;
  uint32_t view_mask = 0;
};

struct Dispatch {
  LabelId label = kNone;
  ShaderId shader = kNone;
  ShaderData data;
  std::array<uint32_t, 3> base_group{};
  std::array<uint32_t, 3> groups{1, 1, 1};
  BufferId indirect_buffer = kNone;
};

enum class TransferKind : uint8_t { kCopy, kBlit, kResolve, kClear };

// One end of a transfer: a region of an image, a run of a buffer, or neither for a constant.
struct TransferEnd {
  BufferId buffer = kNone;
  ImageId image = kNone;
  VkImageSubresourceLayers subresource{};
  VkExtent3D extent{};
  uint64_t size_bytes = 0;
};

// One region of a copy, blit, resolve, clear, fill or update.
struct Transfer {
  LabelId label = kNone;
  TransferKind kind = TransferKind::kCopy;
  TransferEnd source;
  TransferEnd destination;
  VkFilter filter = VK_FILTER_NEAREST;
  VkClearValue clear{};
};

// A barrier, event, external subpass dependency or semaphore ahead of a pass: the destination
// stages of that pass, and of later ones on its queue, wait for the source stages of `after_pass`
// and of the passes before it on that one's queue.
struct Dependency {
  uint32_t after_pass = 0;  // kNone: the frame before
  VkPipelineStageFlags2 source_stages = 0;
  VkPipelineStageFlags2 destination_stages = 0;
  VkAccessFlags2 source_access = 0;
  VkAccessFlags2 destination_access = 0;
};

enum class PassKind : uint8_t { kRender, kCompute, kTransfer };

// A render pass, or a run of dispatches or of transfers with no barrier between them.
struct Pass {
  PassKind kind = PassKind::kRender;
  std::string name;  // from debug names and labels; empty if there are none
  uint32_t queue = 0;
  uint32_t submit = 0;
  std::vector<Dependency> dependencies;

  VkRect2D area{};
  uint32_t layers = 1;
  std::vector<Attachment> attachments;
  std::vector<Subpass> subpasses;
  std::vector<Draw> draws;
  std::vector<AttachmentClear> clears;

  std::vector<Dispatch> dispatches;
  std::vector<Transfer> transfers;
};

struct CaptureOrigin {
  std::string program;
  std::string device;        // that ran it
  std::string presented_as;  // the GPU of `capture --as`, if any
};

struct Frame {
  uint32_t number = 0;  // of the present that ends it; zero if the program never presents
  CaptureOrigin origin;
  std::vector<Pass> passes;
  std::vector<ImageId> presented;
  std::vector<std::string> unmodelled;  // work that the layer saw and could not record

  std::vector<Buffer> buffers;
  std::vector<Image> images;
  std::vector<ImageView> views;
  std::vector<Sampler> samplers;
  std::vector<DescriptorSet> descriptor_sets;
  std::vector<Shader> shaders;
  std::vector<DrawState> states;
  std::vector<std::string> labels;  // nested debug labels, joined by '/'
  std::shared_ptr<const BlobSource> blobs;
};

}  // namespace tilecast
