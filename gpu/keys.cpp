#include "gpu/keys.h"

#include <array>

namespace tilecast {
namespace {

template <class... Names>
constexpr auto choice_names(Names... names) {
  return std::array<std::string_view, sizeof...(Names)>{names...};
}

constexpr auto kFlowNames = choice_names("whole-shader", "position-first", "deferred", "reshaded");
constexpr auto kReuseNames = choice_names("index-groups", "fifo");
constexpr auto kSizingNames = choice_names("tile-buffer", "bins");
constexpr auto kHiddenSurfaceNames =
    choice_names("early-depth", "forward-pixel-kill", "fragment-prepass", "lrz", "deferred");
constexpr auto kComputeQueueNames = choice_names("own", "geometry", "fragment");

// Each is {name, unit, least, most, help, choices}.
constexpr Key<Gpu> kUncoreKeys[] = {
    key<&Gpu::cores>({"cores", "", 1, 256, "Shader cores"}),
    key<&Gpu::clock_mhz>(
        {"clock_mhz", "MHz", 1, 10000, "Clock of the cores and all fixed-function units"}),
    key<&Gpu::dram_gb_per_s>({"dram_gb_per_s", "GB/s", 0.01, 10000, "Peak DRAM bandwidth"}),

    key<&Gpu::memory, &MemorySystem::dram_efficiency>(
        {"memory.dram_efficiency", "share", 0.1, 1,
         "Share of the peak bandwidth that the GPU can reach"}),
    key<&Gpu::memory, &MemorySystem::dram_latency_ns>(
        {"memory.dram_latency_ns", "ns", 20, 2000, "Time that a miss in the L2 cache adds"}),
    key<&Gpu::memory, &MemorySystem::bus_bytes_per_cycle>(
        {"memory.bus_bytes_per_cycle", "B/cycle", 4, 65536,
         "Width of the GPU's ports to the memory system"}),
    key<&Gpu::memory, &MemorySystem::l2_kib>(
        {"memory.l2_kib", "KiB", 8, 32768, "Cache that all cores share"}),
    key<&Gpu::memory, &MemorySystem::l2_bytes_per_cycle>(
        {"memory.l2_bytes_per_cycle", "B/cycle", 1, 1024, "Reads of one core from the L2 cache"}),
    key<&Gpu::memory, &MemorySystem::l2_latency_cycles>(
        {"memory.l2_latency_cycles", "cycles", 1, 1000, "Time that a miss in a core's cache adds"}),
    key<&Gpu::memory, &MemorySystem::texture_cache_kib>(
        {"memory.texture_cache_kib", "KiB", 1, 1024, "Texture cache of one core"}),
    key<&Gpu::memory, &MemorySystem::load_store_cache_kib>(
        {"memory.load_store_cache_kib", "KiB", 1, 1024, "Buffer cache of one core"}),

    key<&Gpu::geometry, &GeometryEngine::flow>(
        {"geometry.flow", "", 0, 0,
         "Which part of a vertex shader runs before binning, and when the rest does", kFlowNames}),
    key<&Gpu::geometry, &GeometryEngine::reuse>(
        {"geometry.reuse", "", 0, 0,
         "Vertices are shaded in runs of four indices, or behind a cache of 32", kReuseNames}),
    key<&Gpu::geometry, &GeometryEngine::vertex_cycles>(
        {"geometry.vertex_cycles", "cycles", 0, 64,
         "A core's time for one vertex to load or store 16 bytes"}),
    key<&Gpu::geometry, &GeometryEngine::position_cycles>(
        {"geometry.position_cycles", "cycles", 0, 64,
         "The tiler's time to ask for one position and read it"}),
    key<&Gpu::geometry, &GeometryEngine::primitive_cycles>(
        {"geometry.primitive_cycles", "cycles", 0.05, 1024,
         "The tiler's time to assemble and cull one primitive"}),
    key<&Gpu::geometry, &GeometryEngine::list_entry_cycles>(
        {"geometry.list_entry_cycles", "cycles", 0, 64,
         "The tiler's time to add a primitive to one tile list"}),
    key<&Gpu::geometry, &GeometryEngine::clip_cycles>(
        {"geometry.clip_cycles", "cycles", 0, 1000, "Further time for a clipped primitive"}),
    key<&Gpu::geometry, &GeometryEngine::list_entry_bytes>(
        {"geometry.list_entry_bytes", "B", 0, 64, "Size of one entry of a tile list"}),
    key<&Gpu::geometry, &GeometryEngine::hierarchical_lists>(
        {"geometry.hierarchical_lists", "", 0, 0,
         "A large primitive goes in the lists of larger squares, not of each tile"}),
    key<&Gpu::geometry, &GeometryEngine::draw_cycles>(
        {"geometry.draw_cycles", "cycles", 0, 100000, "Time to set up one draw"}),
    key<&Gpu::geometry, &GeometryEngine::deferred_up_to_px>(
        {"geometry.deferred_up_to_px", "px", 2, 512,
         "Largest primitive whose vertices are shaded again in each tile"}),

    key<&Gpu::tiles, &TileHandling::sizing>(
        {"tiles.sizing", "", 0, 0,
         "Each core has a tile buffer, or all share the memory of one bin", kSizingNames}),
    key<&Gpu::tiles, &TileHandling::start_cycles>(
        {"tiles.start_cycles", "cycles", 0, 100000, "Time to start one tile or bin"}),
    key<&Gpu::tiles, &TileHandling::draw_cycles>(
        {"tiles.draw_cycles", "cycles", 0, 10000, "Time to switch to a draw within a tile or bin"}),
    key<&Gpu::tiles, &TileHandling::write_pixels_per_cycle>(
        {"tiles.write_pixels_per_cycle", "px/cycle", 0.05, 64,
         "Pixels that one core writes back from tile memory"}),
    key<&Gpu::tiles, &TileHandling::load_pixels_per_cycle>(
        {"tiles.load_pixels_per_cycle", "px/cycle", 0.05, 64,
         "Pixels that one core loads into tile memory"}),
    key<&Gpu::tiles, &TileHandling::skips_untouched>(
        {"tiles.skips_untouched", "", 0, 0,
         "A tile with no clear and no primitive is neither loaded nor stored"}),
    key<&Gpu::tiles, &TileHandling::skips_unchanged>(
        {"tiles.skips_unchanged", "", 0, 0,
         "A tile whose colours are already in memory is not written"}),
    key<&Gpu::tiles, &TileHandling::min_multisamples>(
        {"tiles.min_multisamples", "samples", 2, 4,
         "Multisampling takes at least this many samples"}),
    key<&Gpu::tiles, &TileHandling::max_merged_attachments>(
        {"tiles.max_merged_attachments", "", 0, 16,
         "Most colour and input attachments of subpasses that share their tiles"}),

    key<&Gpu::tile_buffer, &TileBuffer::colour_kib>(
        {"tile_buffer.colour_kib", "KiB", 1, 1024, "Colour memory for one tile"}),
    key<&Gpu::tile_buffer, &TileBuffer::depth_kib>(
        {"tile_buffer.depth_kib", "KiB", 1, 1024, "Depth memory for one tile"}),
    key<&Gpu::tile_buffer, &TileBuffer::borrowed_kib>(
        {"tile_buffer.borrowed_kib", "KiB", 0, 1024,
         "Further colour memory while depth needs at most half of its own"}),
    key<&Gpu::tile_buffer, &TileBuffer::max_side_px>(
        {"tile_buffer.max_side_px", "px", 8, 256, "Side of the largest tile"}),
    key<&Gpu::tile_buffer, &TileBuffer::min_pixels>(
        {"tile_buffer.min_pixels", "px", 16, 4096,
         "Area of the smallest tile; colour that does not fit it spills to memory"}),

    key<&Gpu::bins, &BinMemory::memory_kib>(
        {"bins.memory_kib", "KiB", 16, 65536, "On-chip memory (GMEM) that attachments can use"}),
    key<&Gpu::bins, &BinMemory::align_width_px>(
        {"bins.align_width_px", "px", 16, 256, "A bin's width is a multiple of this"}),
    key<&Gpu::bins, &BinMemory::align_height_px>(
        {"bins.align_height_px", "px", 16, 256, "A bin's height is a multiple of this"}),
    key<&Gpu::bins, &BinMemory::max_side_px>(
        {"bins.max_side_px", "px", 256, 4096, "Longest side of a bin"}),
    key<&Gpu::bins, &BinMemory::min_draws>(
        {"bins.min_draws", "draws", 0, 1000,
         "A pass with fewer draws or instances renders directly to memory"}),
    key<&Gpu::bins, &BinMemory::max_unsorted>(
        {"bins.max_unsorted", "bins", 0, 64,
         "With this many bins or fewer there is no binning pass"}),
    key<&Gpu::bins, &BinMemory::direct_cache_share>(
        {"bins.direct_cache_share", "share", 0, 1,
         "Share of direct rendering's repeated accesses to a pixel that stay in cache"}),

    key<&Gpu::fragment, &FragmentPipeline::hidden_surfaces>(
        {"fragment.hidden_surfaces", "", 0, 0,
         "How fragments that later ones hide are kept from being shaded", kHiddenSurfaceNames}),
    key<&Gpu::fragment, &FragmentPipeline::shared_rasteriser>(
        {"fragment.shared_rasteriser", "", 0, 0, "One unit sets up primitives for all cores"}),
    key<&Gpu::fragment, &FragmentPipeline::primitive_cycles>(
        {"fragment.primitive_cycles", "cycles", 0.05, 1024,
         "Time to fetch and set up a primitive in one tile"}),
    key<&Gpu::fragment, &FragmentPipeline::raster_quads_per_cycle>(
        {"fragment.raster_quads_per_cycle", "quads/cycle", 0.02, 64,
         "Quads that one core rasterises and tests for depth"}),
    key<&Gpu::fragment, &FragmentPipeline::pixels_per_cycle>(
        {"fragment.pixels_per_cycle", "px/cycle", 0.05, 64,
         "Fragments that one core starts and writes to the tile"}),
    key<&Gpu::fragment, &FragmentPipeline::blend_cost>(
        {"fragment.blend_cost", "factor", 1, 16,
         "Cost of a blended write over that of a plain one"}),
    key<&Gpu::fragment, &FragmentPipeline::float_blend_cost>(
        {"fragment.float_blend_cost", "factor", 1, 16, "The same for a floating-point target"}),
    key<&Gpu::fragment, &FragmentPipeline::late_depth_cycles>(
        {"fragment.late_depth_cycles", "cycles", 0, 256,
         "A core's stall for one quad that updates depth after shading"}),
    key<&Gpu::fragment, &FragmentPipeline::window_quads>(
        {"fragment.window_quads", "quads", 1, 65536,
         "Quads that can wait in a core for a later one to kill them"}),
    key<&Gpu::fragment, &FragmentPipeline::window_primitives>(
        {"fragment.window_primitives", "primitives", 1, 65536,
         "Primitives of a tile that can wait for a later one to hide them"}),
    key<&Gpu::fragment, &FragmentPipeline::lrz_across_passes>(
        {"fragment.lrz_across_passes", "", 0, 0,
         "Low-resolution depth stays valid when a pass loads depth"}),

    key<&Gpu::compression, &FramebufferCompression::enabled>(
        {"compression.enabled", "", 0, 0, "Render targets are compressed without loss"}),
    key<&Gpu::compression, &FramebufferCompression::min_pixel_bytes>(
        {"compression.min_pixel_bytes", "B", 1, 16, "Smallest pixel that is compressed"}),
    key<&Gpu::compression, &FramebufferCompression::max_pixel_bytes>(
        {"compression.max_pixel_bytes", "B", 1, 16, "Largest pixel that is compressed"}),
    key<&Gpu::compression, &FramebufferCompression::storage_images>(
        {"compression.storage_images", "", 0, 0, "Images with storage usage are compressed"}),
    key<&Gpu::compression, &FramebufferCompression::multisampled>(
        {"compression.multisampled", "", 0, 0, "Multisampled images are compressed"}),
    key<&Gpu::compression, &FramebufferCompression::mutable_formats>(
        {"compression.mutable_formats", "", 0, 0,
         "Transient images and those with a mutable format are compressed"}),
    key<&Gpu::compression, &FramebufferCompression::min_share>(
        {"compression.min_share", "share", 0, 1, "Size of a flat image over its raw size"}),

    key<&Gpu::schedule, &Scheduling::geometry_overlaps>(
        {"schedule.geometry_overlaps", "", 0, 0,
         "One pass's geometry can run beside another's fragments"}),
    key<&Gpu::schedule, &Scheduling::compute_queue>(
        {"schedule.compute_queue", "", 0, 0,
         "The hardware queue that runs dispatches and buffer copies", kComputeQueueNames}),
    key<&Gpu::schedule, &Scheduling::serial_share>(
        {"schedule.serial_share", "share", 0, 1,
         "Share of the other units' time that does not hide behind the busiest"}),
    key<&Gpu::schedule, &Scheduling::pass_us>(
        {"schedule.pass_us", "us", 0, 1000,
         "Time to start and drain a pass that renders or copies to images"}),
    key<&Gpu::schedule, &Scheduling::dispatch_us>(
        {"schedule.dispatch_us", "us", 0, 1000, "Time to start and drain one compute pass"}),
    key<&Gpu::schedule, &Scheduling::transfer_us>(
        {"schedule.transfer_us", "us", 0, 1000, "Time to start and drain transfers into buffers"}),

    key<&Gpu::compute, &ComputeEngine::serial_share>(
        {"compute.serial_share", "share", 0, 1,
         "Share of a core's other pipes that does not hide behind the busiest in a dispatch"}),
    key<&Gpu::compute, &ComputeEngine::group_cycles>(
        {"compute.group_cycles", "cycles", 0, 100000, "A core's time to start one workgroup"}),
    key<&Gpu::compute, &ComputeEngine::contended_atomic_cycles>(
        {"compute.contended_atomic_cycles", "cycles", 0, 10000,
         "Between two updates of one address of a buffer, from any cores"}),

    key<&Gpu::host, &HostLink::unified_memory>(
        {"host.unified_memory", "", 0, 0, "The GPU works in memory that the host can map"}),
    key<&Gpu::host, &HostLink::copy_gb_per_s>(
        {"host.copy_gb_per_s", "GB/s", 0.01, 10000, "The host's copies to and from mapped memory"}),
    key<&Gpu::host, &HostLink::link_gb_per_s>(
        {"host.link_gb_per_s", "GB/s", 0.01, 10000,
         "Copies between mapped memory and a discrete GPU's own"}),
    key<&Gpu::host, &HostLink::submit_us>(
        {"host.submit_us", "us", 0, 100000, "Time to submit work and learn that it has ended"}),

    key<&Gpu::formats, &TextureFormats::bc>({"formats.bc", "", 0, 0, "Samples BC textures"}),
    key<&Gpu::formats, &TextureFormats::etc2>(
        {"formats.etc2", "", 0, 0, "Samples ETC2 and EAC textures"}),
    key<&Gpu::formats, &TextureFormats::astc>({"formats.astc", "", 0, 0, "Samples ASTC textures"}),
};

}  // namespace

std::span<const Key<Gpu>> uncore_keys() { return kUncoreKeys; }

}  // namespace tilecast
