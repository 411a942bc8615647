#include "capture/file/blob_ids.h"

#include <algorithm>

namespace tilecast::tcap {

std::vector<BlobId> blob_ids(const Frame& frame) {
  std::vector<BlobId> ids;
  for (const Pass& pass : frame.passes) {
    for (const Attachment& attachment : pass.attachments) {
      ids.insert(ids.end(), {attachment.loaded_depth, attachment.loaded_stencil,
                             attachment.after_pass, attachment.before_frame});
    }
    for (const Draw& draw : pass.draws) {
      ids.push_back(draw.index_buffer.contents);
      for (const BufferRange& range : draw.vertex_buffers) ids.push_back(range.contents);
    }
  }
  for (const ImageView& view : frame.views)
    ids.insert(ids.end(), view.mips.begin(), view.mips.end());
  for (const DescriptorSet& set : frame.descriptor_sets) {
    for (const Descriptor& descriptor : set) ids.push_back(descriptor.buffer.contents);
  }
  for (const Shader& shader : frame.shaders) ids.push_back(shader.spirv);

  std::erase(ids, kNoBlob);
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

}  // namespace tilecast::tcap
