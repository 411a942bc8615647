#include "scenes/render/surfaces.h"

#include <map>

namespace tilecast::scenes {
namespace {

// The push constants of shaders/surface.vert.
struct ObjectConstants {
  GpuInstance instance;
  uint32_t first_joint;
};

// All that tells apart the pipelines of one job.
struct SurfaceState {
  uint32_t material;
  Topology topology;
  bool skinned;
  bool instanced;
  bool clockwise;

  auto operator<=>(const SurfaceState&) const = default;
};

constexpr device::DepthBias kShadowBias{.constant = 2, .slope = 1.5F};

VkPrimitiveTopology vulkan_topology(Topology topology) {
  constexpr std::array kTopologies = {
      VK_PRIMITIVE_TOPOLOGY_POINT_LIST,     VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
      VK_PRIMITIVE_TOPOLOGY_LINE_STRIP,     VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
      VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN};
  return kTopologies[static_cast<size_t>(topology)];
}

bool is_depth_only(SurfaceJob job) {
  return job == SurfaceJob::kShadow || job == SurfaceJob::kDepthPrepass;
}

bool writes_own_depth(const RenderOptions& options, const Material& material) {
  return material.writes_depth || options.depth_test == DepthTest::kLate;
}

ShaderConstants fragment_constants(const RenderOptions& options, const Material& material,
                                   const ViewBindings& bindings) {
  ShaderConstants constants = bindings.constants;
  for (uint32_t slot = 0; slot < kMapSlots; ++slot) {
    if (material.maps[slot]) constants.maps |= 1U << slot;
  }
  const bool made_to_discard =
      options.depth_test == DepthTest::kDiscard && material.alpha == AlphaMode::kOpaque;
  constants.alpha_mode = static_cast<uint32_t>(made_to_discard ? AlphaMode::kMask : material.alpha);
  constants.shading = static_cast<uint32_t>(material.shading);
  constants.double_sided = material.double_sided;
  constants.mirror = material.mirror && bindings.has_reflection;
  constants.noise_octaves = material.noise_octaves + options.noise_octaves;
  constants.texture_taps = options.texture_taps;
  return constants;
}

device::Shader fragment_shader(const Recording& recording, const Material& material,
                               const SurfaceTarget& target, SurfaceJob job) {
  const ShaderConstants constants =
      fragment_constants(recording.options, material, target.bindings);
  if (!is_depth_only(job)) {
    return specialised(
        bundled_shader("surface.frag",
                       {{"GBUFFER", job == SurfaceJob::kGbuffer},
                        {"WRITES_DEPTH", writes_own_depth(recording.options, material)},
                        recording.half()}),
        constants);
  }
  if (material.alpha != AlphaMode::kMask) return {};
  return specialised(bundled_shader("mask.frag", {recording.half()}),
                     {.maps = constants.maps, .alpha_mode = constants.alpha_mode});
}

device::GraphicsDescription describe_pipeline(const Recording& recording,
                                              const SurfaceTarget& target, SurfaceJob job,
                                              const SurfaceState& state) {
  const RenderOptions& options = recording.options;
  const Material& material = recording.scene.materials[state.material];
  const bool blended = job == SurfaceJob::kBlended;
  const bool depth_is_final = options.depth_prepass && target.view == ViewKind::kCamera &&
                              !blended && !is_depth_only(job) &&
                              !writes_own_depth(options, material);
  device::GraphicsDescription description{
      .name = material.name + (is_depth_only(job) ? " (depth)" : ""),
      .vertex = specialised(
          bundled_shader("surface.vert", {{"SKINNED", state.skinned}, recording.half()}),
          {.instanced = state.instanced, .points = state.topology == Topology::kPoints}),
      .fragment = fragment_shader(recording, material, target, job),
      .set_layouts = {target.bindings.set->layout(),
                      recording.gpu.material_set(state.material).layout()},
      .pass = target.pass,
      .subpass = target.subpass,
      .topology = vulkan_topology(state.topology),
      .cull = material.double_sided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT,
      .front_face = state.clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
      .depth_test = depth_is_final ? VK_COMPARE_OP_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL,
      .depth_write = !depth_is_final && !blended,
      .blend = blended ? device::Blend::kAlpha : device::Blend::kNone,
      .color_write = !is_depth_only(job)};
  describe_vertex_input(state.skinned, description);
  if (job == SurfaceJob::kShadow) description.depth_bias = kShadowBias;
  if (options.depth_test == DepthTest::kOff && target.view == ViewKind::kCamera) {
    description.depth_test.reset();
  }
  return description;
}

void record_draw(const Recording& recording, const DrawList& list, size_t batch_index) {
  const Batch& batch = list.batches[batch_index];
  const uint32_t mesh = recording.scene.draws[batch.draw].mesh;
  const bool indexed = !recording.scene.meshes[mesh].indices.empty();
  const VkDrawIndexedIndirectCommand& whole = recording.gpu.draw_arguments(mesh);
  VkCommandBuffer commands = recording.commands.handle();
  if (list.indirect_commands != nullptr) {
    constexpr uint32_t kStride = sizeof(VkDrawIndexedIndirectCommand);
    const auto draw_indirect = indexed ? vkCmdDrawIndexedIndirect : vkCmdDrawIndirect;
    draw_indirect(commands, list.indirect_commands->handle(), batch_index * kStride, 1, kStride);
  } else if (indexed) {
    vkCmdDrawIndexed(commands, whole.indexCount, batch.instance_count, whole.firstIndex, 0, 0);
  } else {
    vkCmdDraw(commands, whole.indexCount, batch.instance_count, 0, 0);
  }
}

}  // namespace

void draw_surfaces(Recording& recording, const DrawList& list, const SurfaceTarget& target,
                   SurfaceJob job) {
  const device::Commands& commands = recording.commands;
  std::map<SurfaceState, const device::Pipeline*> pipelines;
  const device::Pipeline* bound = nullptr;
  for (size_t i = 0; i < list.batches.size(); ++i) {
    const Batch& batch = list.batches[i];
    const Draw& draw = recording.scene.draws[batch.draw];
    const Mesh& mesh = recording.scene.meshes[draw.mesh];
    const Material& material = recording.scene.materials[draw.material];
    if ((material.alpha == AlphaMode::kBlend) != (job == SurfaceJob::kBlended)) continue;
    if (job == SurfaceJob::kDepthPrepass && writes_own_depth(recording.options, material)) continue;

    const bool mirrored = glm::determinant(draw.instances.front().transform) < 0;
    const SurfaceState state{draw.material, mesh.topology, !mesh.skins.empty(),
                             draw.instances.size() > 1,
                             mirrored != (target.view == ViewKind::kMirror)};
    const device::Pipeline*& pipeline = pipelines[state];
    if (pipeline == nullptr) {
      pipeline =
          &recording.make<device::Pipeline>(describe_pipeline(recording, target, job, state));
    }
    if (std::exchange(bound, pipeline) != pipeline) {
      commands.bind(*pipeline, {target.bindings.set->handle(),
                                recording.gpu.material_set(draw.material).handle()});
    }
    commands.begin_label(draw.name);
    recording.gpu.bind_mesh(commands, draw.mesh);
    // A single object is placed by its push constants.
    commands.bind_vertices(kInstances, *list.instance_buffer,
                           state.instanced ? batch.first_instance * sizeof(GpuInstance) : 0);
    commands.push(*pipeline, device::bytes_of_value(ObjectConstants{
                                 list.instances[batch.first_instance], draw.first_joint}));
    record_draw(recording, list, i);
    commands.end_label();
  }
}

void draw_sky(Recording& recording, const SurfaceTarget& target) {
  // With no depth to test against, the sky would cover the scene.
  if (!recording.scene.environment.clouds || recording.options.depth_test == DepthTest::kOff)
    return;
  recording.draw_screen({.name = "sky",
                         .fragment = specialised(bundled_shader("sky.frag", {recording.half()}),
                                                 target.bindings.constants),
                         .sets = {target.bindings.set},
                         .pass = target.pass,
                         .subpass = target.subpass,
                         .depth_test = VK_COMPARE_OP_LESS_OR_EQUAL});
}

}  // namespace tilecast::scenes
