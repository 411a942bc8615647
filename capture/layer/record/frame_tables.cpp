#include "capture/layer/record/frame_tables.h"

#include <utility>

namespace tilecast::layer {
namespace {

// The bytes of some values, none of which has padding.
class EntryKey {
 public:
  template <typename... Values>
  EntryKey& add(const Values&... values) {
    (bytes_.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    return *this;
  }

  template <typename List>
  EntryKey& add_list(const List& list) {
    add(list.size());
    for (const auto& each : list) add(each);
    return *this;
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

template <typename Index, typename Key, typename Entry>
uint32_t intern(Index& index, const Key& key, std::vector<Entry>& table, Entry entry) {
  const auto [found, is_new] = index.try_emplace(key, static_cast<uint32_t>(table.size()));
  if (is_new) table.push_back(std::move(entry));
  return found->second;
}

EntryKey state_key(const DrawState& state) {
  EntryKey key;
  key.add_list(state.pipeline_name).add_list(state.blend);
  key.add(state.vertex_shader, state.fragment_shader, state.other_stages, state.topology,
          state.patch_control_points, state.primitive_restart, state.viewport, state.scissor,
          state.blend_constants, state.logic_op);
  const RasterState& raster = state.raster;
  key.add(raster.discard, raster.polygon_mode, raster.cull_mode, raster.front_face,
          raster.depth_clamp, raster.depth_clip, raster.depth_negative_one_to_one,
          raster.provoking_vertex_last, raster.depth_bias_constant, raster.depth_bias_slope,
          raster.depth_bias_clamp, raster.line_width, raster.samples, raster.sample_mask,
          raster.min_sample_shading, raster.alpha_to_coverage, raster.line_mode);
  const DepthStencilState& tests = state.depth_stencil;
  key.add(tests.depth_test, tests.depth_write, tests.depth_compare, tests.depth_bounds_test,
          tests.min_depth_bound, tests.max_depth_bound, tests.stencil_test, tests.front,
          tests.back);
  for (const VertexAttribute& each : state.attributes) {
    key.add(each.location, each.binding, each.format, each.offset_bytes, each.stride_bytes,
            each.per_instance, each.divisor);
  }
  return key;
}

}  // namespace

BufferId FrameTables::buffer(const std::shared_ptr<const BufferObject>& object) {
  return object ? intern(buffers_, object, frame_.buffers, object->description) : kNone;
}

ImageId FrameTables::image(const std::shared_ptr<const ImageObject>& object) {
  return object ? intern(images_, object, frame_.images, object->description) : kNone;
}

ViewId FrameTables::view(const ImageViewObject& object, std::vector<BlobId> mips) {
  ImageView view = object.description;
  view.image = image(object.image);
  view.mips = std::move(mips);
  EntryKey key;
  key.add(view.image, view.type, view.format, view.swizzle, view.range).add_list(view.mips);
  return intern(views_, key.bytes(), frame_.views, std::move(view));
}

SamplerId FrameTables::sampler(const Sampler& sampler) {
  EntryKey key;
  key.add(sampler.mag_filter, sampler.min_filter, sampler.mipmap_mode, sampler.address_modes,
          sampler.lod_bias, sampler.min_lod, sampler.max_lod, sampler.max_anisotropy,
          sampler.compare, sampler.compare_op, sampler.border_bits, sampler.unnormalized);
  return intern(samplers_, key.bytes(), frame_.samplers, sampler);
}

DescriptorSetId FrameTables::set(DescriptorSet set) {
  EntryKey key;
  for (const Descriptor& each : set) {
    key.add(each.binding, each.element, each.type, each.texel_buffer_format, each.view,
            each.sampler, each.buffer.buffer, each.buffer.offset_bytes, each.buffer.size_bytes,
            each.buffer.contents);
  }
  return intern(sets_, key.bytes(), frame_.descriptor_sets, std::move(set));
}

ShaderId FrameTables::shader(const PipelineObject::Stage& stage, const std::string& pipeline_name) {
  if (!stage.module) throw std::runtime_error("a pipeline has a stage with no shader module");
  const auto [module, is_new] = modules_.try_emplace(stage.module);
  if (is_new) module->second = store_.add_blob(std::as_bytes(std::span(stage.module->words)));
  Shader shader = stage.description;
  shader.spirv = module->second;
  // A dispatch has no other place for the name of its pipeline.
  const bool by_pipeline = shader.stage == VK_SHADER_STAGE_COMPUTE_BIT && !pipeline_name.empty();
  shader.name = by_pipeline ? pipeline_name : stage.module->name;
  EntryKey key;
  key.add(shader.stage, shader.spirv).add_list(shader.name).add_list(shader.entry_point);
  for (const Specialisation& each : shader.specialisations) key.add(each.constant_id, each.bits);
  return intern(shaders_, key.bytes(), frame_.shaders, std::move(shader));
}

StateId FrameTables::state(DrawState state) {
  const EntryKey key = state_key(state);
  return intern(states_, key.bytes(), frame_.states, std::move(state));
}

LabelId FrameTables::label(const std::string& path) {
  return path.empty() ? kNone : intern(labels_, path, frame_.labels, path);
}

void FrameTables::note_unmodelled(const std::string& what) {
  intern(unmodelled_, what, frame_.unmodelled, what);
}

}  // namespace tilecast::layer
