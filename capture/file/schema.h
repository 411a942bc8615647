// The schema of a .tcap file. Each struct listed here is a FlatBuffers table, and a field's place
// in its list is its id. So that older files keep opening, add a field only at the end of its list:
// where a file lacks it, it reads as the member's default value. Other types are stored inline.
//
// A new field that holds an id or an index also needs a line in validate.cpp, or in blob_ids.cpp.
#pragma once

#include <tuple>
#include <type_traits>

#include "capture/file/layout.h"

namespace tilecast::tcap {

template <typename Struct>
inline constexpr std::tuple<> kFields{};

template <>
inline constexpr auto kFields<Buffer> =
    std::tuple{&Buffer::name, &Buffer::size_bytes, &Buffer::usage, &Buffer::device_address};

template <>
inline constexpr auto kFields<BufferRange> =
    std::tuple{&BufferRange::buffer, &BufferRange::offset_bytes, &BufferRange::size_bytes,
               &BufferRange::contents, &BufferRange::contents_offset_bytes};

template <>
inline constexpr auto kFields<Image> =
    std::tuple{&Image::name,       &Image::type,   &Image::format,           &Image::extent,
               &Image::mip_levels, &Image::layers, &Image::samples,          &Image::usage,
               &Image::flags,      &Image::tiling, &Image::lazily_allocated, &Image::swapchain};

template <>
inline constexpr auto kFields<ImageView> =
    std::tuple{&ImageView::image,   &ImageView::type,  &ImageView::format,
               &ImageView::swizzle, &ImageView::range, &ImageView::mips};

template <>
inline constexpr auto kFields<Sampler> = std::tuple{
    &Sampler::mag_filter, &Sampler::min_filter, &Sampler::mipmap_mode, &Sampler::address_modes,
    &Sampler::lod_bias,   &Sampler::min_lod,    &Sampler::max_lod,     &Sampler::max_anisotropy,
    &Sampler::compare,    &Sampler::compare_op, &Sampler::border_bits, &Sampler::unnormalized};

template <>
inline constexpr auto kFields<Descriptor> = std::tuple{&Descriptor::binding,
                                                       &Descriptor::element,
                                                       &Descriptor::type,
                                                       &Descriptor::buffer,
                                                       &Descriptor::texel_buffer_format,
                                                       &Descriptor::view,
                                                       &Descriptor::sampler};

template <>
inline constexpr auto kFields<Specialisation> =
    std::tuple{&Specialisation::constant_id, &Specialisation::bits};

template <>
inline constexpr auto kFields<Shader> = std::tuple{&Shader::name, &Shader::stage, &Shader::spirv,
                                                   &Shader::entry_point, &Shader::specialisations};

template <>
inline constexpr auto kFields<ShaderData> =
    std::tuple{&ShaderData::sets, &ShaderData::push_constants, &ShaderData::addressable};

template <>
inline constexpr auto kFields<VertexAttribute> = std::tuple{
    &VertexAttribute::location,     &VertexAttribute::binding,      &VertexAttribute::format,
    &VertexAttribute::offset_bytes, &VertexAttribute::stride_bytes, &VertexAttribute::per_instance,
    &VertexAttribute::divisor};

template <>
inline constexpr auto kFields<RasterState> = std::tuple{&RasterState::discard,
                                                        &RasterState::polygon_mode,
                                                        &RasterState::cull_mode,
                                                        &RasterState::front_face,
                                                        &RasterState::depth_clamp,
                                                        &RasterState::depth_clip,
                                                        &RasterState::depth_negative_one_to_one,
                                                        &RasterState::provoking_vertex_last,
                                                        &RasterState::depth_bias_constant,
                                                        &RasterState::depth_bias_slope,
                                                        &RasterState::depth_bias_clamp,
                                                        &RasterState::line_width,
                                                        &RasterState::samples,
                                                        &RasterState::sample_mask,
                                                        &RasterState::min_sample_shading,
                                                        &RasterState::alpha_to_coverage,
                                                        &RasterState::line_mode};

template <>
inline constexpr auto kFields<DepthStencilState> = std::tuple{&DepthStencilState::depth_test,
                                                              &DepthStencilState::depth_write,
                                                              &DepthStencilState::depth_compare,
                                                              &DepthStencilState::depth_bounds_test,
                                                              &DepthStencilState::min_depth_bound,
                                                              &DepthStencilState::max_depth_bound,
                                                              &DepthStencilState::stencil_test,
                                                              &DepthStencilState::front,
                                                              &DepthStencilState::back};

template <>
inline constexpr auto kFields<DrawState> = std::tuple{&DrawState::pipeline_name,
                                                      &DrawState::vertex_shader,
                                                      &DrawState::fragment_shader,
                                                      &DrawState::other_stages,
                                                      &DrawState::attributes,
                                                      &DrawState::topology,
                                                      &DrawState::patch_control_points,
                                                      &DrawState::primitive_restart,
                                                      &DrawState::viewport,
                                                      &DrawState::scissor,
                                                      &DrawState::raster,
                                                      &DrawState::depth_stencil,
                                                      &DrawState::blend,
                                                      &DrawState::blend_constants,
                                                      &DrawState::logic_op};

template <>
inline constexpr auto kFields<DrawRange> =
    std::tuple{&DrawRange::first, &DrawRange::count, &DrawRange::vertex_offset,
               &DrawRange::first_instance, &DrawRange::instance_count};

template <>
inline constexpr auto kFields<Draw> = std::tuple{&Draw::label,
                                                 &Draw::subpass,
                                                 &Draw::state,
                                                 &Draw::data,
                                                 &Draw::vertex_buffers,
                                                 &Draw::index_buffer,
                                                 &Draw::index_size_bytes,
                                                 &Draw::ranges,
                                                 &Draw::indirect_buffer,
                                                 &Draw::occlusion_query};

template <>
inline constexpr auto kFields<AttachmentClear> = std::tuple{
    &AttachmentClear::before_draw, &AttachmentClear::subpass, &AttachmentClear::attachment,
    &AttachmentClear::aspects,     &AttachmentClear::value,   &AttachmentClear::rect};

template <>
inline constexpr auto kFields<Attachment> =
    std::tuple{&Attachment::view,         &Attachment::load,           &Attachment::store,
               &Attachment::stencil_load, &Attachment::stencil_store,  &Attachment::clear,
               &Attachment::loaded_depth, &Attachment::loaded_stencil, &Attachment::after_pass,
               &Attachment::before_frame};

template <>
inline constexpr auto kFields<Subpass> = std::tuple{&Subpass::colours,
                                                    &Subpass::resolves,
                                                    &Subpass::inputs,
                                                    &Subpass::depth_stencil,
                                                    &Subpass::depth_stencil_resolve,
                                                    &Subpass::view_mask};

template <>
inline constexpr auto kFields<Dispatch> =
    std::tuple{&Dispatch::label,      &Dispatch::shader, &Dispatch::data,
               &Dispatch::base_group, &Dispatch::groups, &Dispatch::indirect_buffer};

template <>
inline constexpr auto kFields<TransferEnd> =
    std::tuple{&TransferEnd::buffer, &TransferEnd::image, &TransferEnd::subresource,
               &TransferEnd::extent, &TransferEnd::size_bytes};

template <>
inline constexpr auto kFields<Transfer> =
    std::tuple{&Transfer::label,       &Transfer::kind,   &Transfer::source,
               &Transfer::destination, &Transfer::filter, &Transfer::clear};

template <>
inline constexpr auto kFields<Dependency> =
    std::tuple{&Dependency::after_pass, &Dependency::source_stages, &Dependency::destination_stages,
               &Dependency::source_access, &Dependency::destination_access};

template <>
inline constexpr auto kFields<Pass> = std::tuple{
    &Pass::kind,   &Pass::name,       &Pass::queue,       &Pass::submit,    &Pass::dependencies,
    &Pass::area,   &Pass::layers,     &Pass::attachments, &Pass::subpasses, &Pass::draws,
    &Pass::clears, &Pass::dispatches, &Pass::transfers};

template <>
inline constexpr auto kFields<CaptureOrigin> =
    std::tuple{&CaptureOrigin::program, &CaptureOrigin::device, &CaptureOrigin::presented_as};

template <>
inline constexpr auto kFields<Frame> = std::tuple{
    &Frame::number,  &Frame::origin, &Frame::passes, &Frame::presented, &Frame::unmodelled,
    &Frame::buffers, &Frame::images, &Frame::views,  &Frame::samplers,  &Frame::descriptor_sets,
    &Frame::shaders, &Frame::states, &Frame::labels};

template <>
inline constexpr auto kFields<BlobTable> = std::tuple{&BlobTable::blobs, &BlobTable::chunks};

template <>
inline constexpr auto kFields<FrameRecord> =
    std::tuple{&FrameRecord::frame, &FrameRecord::blob_table};

template <>
inline constexpr auto kFields<Index> = std::tuple{&Index::frames};

template <typename Type>
concept TableType = std::tuple_size_v<decltype(kFields<Type>)> != 0;

template <typename Type>
concept InlineType = std::is_trivially_copyable_v<Type> && !TableType<Type>;

// Calls visit(id, pointer to member) for each field.
template <TableType Struct, typename Visit>
void for_each_field(Visit&& visit) {
  std::apply(
      [&](auto... members) {
        uint16_t id = 0;
        (visit(id++, members), ...);
      },
      kFields<Struct>);
}

}  // namespace tilecast::tcap
