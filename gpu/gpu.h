// A GPU as data. gpu/keys.cpp names, bounds and explains each value; presets fill them in.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gpu/core/shader_core.h"

namespace tilecast {

inline constexpr double kBytesPerKib = 1024;

struct MemorySystem {
  double dram_efficiency = 0.7;
  double dram_latency_ns = 200;
  double bus_bytes_per_cycle = 64;
  double l2_kib = 512;
  double l2_bytes_per_cycle = 32;
  double l2_latency_cycles = 50;
  double texture_cache_kib = 16;
  double load_store_cache_kib = 16;
};

enum class GeometryFlow : uint8_t { kWholeShader, kPositionFirst, kDeferred, kReshaded };
enum class VertexReuse : uint8_t { kIndexGroups, kFifo };

struct GeometryEngine {
  GeometryFlow flow = GeometryFlow::kPositionFirst;
  VertexReuse reuse = VertexReuse::kIndexGroups;
  double vertex_cycles = 0;
  double position_cycles = 0;
  double primitive_cycles = 1;
  double list_entry_cycles = 1;
  double clip_cycles = 0;
  double list_entry_bytes = 4;
  bool hierarchical_lists = false;
  double draw_cycles = 0;
  uint32_t deferred_up_to_px = 32;
};

enum class TileSizing : uint8_t { kTileBuffer, kBins };

struct TileHandling {
  TileSizing sizing = TileSizing::kTileBuffer;
  double start_cycles = 0;
  double draw_cycles = 0;
  double write_pixels_per_cycle = 1;
  double load_pixels_per_cycle = 1;
  bool skips_untouched = true;
  bool skips_unchanged = false;
  uint32_t min_multisamples = 2;
  uint32_t max_merged_attachments = 8;
};

// On-chip memory that holds one tile in each core.
struct TileBuffer {
  double colour_kib = 16;
  double depth_kib = 16;
  double borrowed_kib = 0;
  uint32_t max_side_px = 16;
  uint32_t min_pixels = 16;
};

// On-chip memory that holds one large bin for all cores.
struct BinMemory {
  double memory_kib = 1024;
  uint32_t align_width_px = 32;
  uint32_t align_height_px = 16;
  uint32_t max_side_px = 1024;
  uint32_t min_draws = 5;
  uint32_t max_unsorted = 2;
  double direct_cache_share = 0;
};

enum class HiddenSurfaces : uint8_t {
  kEarlyDepth,
  kForwardPixelKill,
  kFragmentPrepass,
  kLowResolutionDepth,
  kDeferred,
};

struct FragmentPipeline {
  HiddenSurfaces hidden_surfaces = HiddenSurfaces::kEarlyDepth;
  bool shared_rasteriser = false;
  double primitive_cycles = 1;
  double raster_quads_per_cycle = 1;
  double pixels_per_cycle = 1;
  double blend_cost = 1;
  double float_blend_cost = 1;
  double late_depth_cycles = 0;
  double window_quads = 256;
  double window_primitives = 256;
  bool lrz_across_passes = false;
};

struct FramebufferCompression {
  bool enabled = false;
  uint32_t min_pixel_bytes = 1;
  uint32_t max_pixel_bytes = 4;
  bool storage_images = false;
  bool multisampled = false;
  bool mutable_formats = false;
  double min_share = 0.05;
};

enum class ComputeQueue : uint8_t { kOwn, kGeometry, kFragment };

struct Scheduling {
  bool geometry_overlaps = true;
  ComputeQueue compute_queue = ComputeQueue::kOwn;
  double serial_share = 0;
  double pass_us = 0;
  double dispatch_us = 0;
  double transfer_us = 0;
};

struct ComputeEngine {
  double serial_share = 0;
  double group_cycles = 0;
  double contended_atomic_cycles = 1;
};

// What lies between the program and the GPU.
struct HostLink {
  bool unified_memory = true;
  double copy_gb_per_s = 8;
  double link_gb_per_s = 12;
  double submit_us = 0;
};

struct TextureFormats {
  bool bc = false;
  bool etc2 = true;
  bool astc = true;
};

// Where a value came from. kUser is a user's file or --set.
enum class Evidence : uint8_t { kAssumed, kSourced, kFitted, kUser };

struct Origin {
  Evidence evidence = Evidence::kAssumed;
  std::string note;  // the source, or what it was fitted on
};

struct Gpu {
  std::string name;
  std::string description;
  std::string family;
  std::string device_name;  // as Vulkan reports it
  uint32_t vendor_id = 0;
  // The mean error of frame times with no scale; `measured_on` is empty if none was measured.
  double measured_error_percent = 0;
  std::string measured_on;

  uint32_t cores = 1;
  double clock_mhz = 1000;
  double dram_gb_per_s = 10;  // peak
  ShaderCore core;
  MemorySystem memory;
  GeometryEngine geometry;
  TileHandling tiles;
  TileBuffer tile_buffer;
  BinMemory bins;
  FragmentPipeline fragment;
  FramebufferCompression compression;
  Scheduling schedule;
  ComputeEngine compute;
  HostLink host;
  TextureFormats formats;

  std::vector<Origin> origins;  // by KeyId
};

inline double cycle_ms(const Gpu& gpu) { return 1e-3 / gpu.clock_mhz; }

// What the GPU can really move between its L2 cache and DRAM.
double dram_bytes_per_ms(const Gpu& gpu);

// "12% mean error on ..." for the GPU's family, or that none has been measured.
std::string describe_error(const Gpu& gpu);

}  // namespace tilecast
