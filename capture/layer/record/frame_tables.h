// Fills a Frame's tables, giving equal entries one id.
#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "capture/layer/contents/blob_store.h"
#include "capture/layer/objects/objects.h"

namespace tilecast::layer {

class FrameTables {
 public:
  FrameTables(Frame& frame, BlobStore& store) : frame_(frame), store_(store) {}

  // kNone for null.
  BufferId buffer(const std::shared_ptr<const BufferObject>& object);
  ImageId image(const std::shared_ptr<const ImageObject>& object);

  ViewId view(const ImageViewObject& object, std::vector<BlobId> mips);
  SamplerId sampler(const Sampler& sampler);
  DescriptorSetId set(DescriptorSet set);
  ShaderId shader(const PipelineObject::Stage& stage, const std::string& pipeline_name);
  StateId state(DrawState state);
  LabelId label(const std::string& path);  // kNone if empty

  void note_unmodelled(const std::string& what);

 private:
  using Index = std::unordered_map<std::string, uint32_t>;

  Frame& frame_;
  BlobStore& store_;
  std::map<std::shared_ptr<const BufferObject>, BufferId> buffers_;
  std::map<std::shared_ptr<const ImageObject>, ImageId> images_;
  std::map<std::shared_ptr<const ShaderModuleObject>, BlobId> modules_;
  Index views_;
  Index samplers_;
  Index sets_;
  Index shaders_;
  Index states_;
  Index labels_;
  Index unmodelled_;
};

}  // namespace tilecast::layer
