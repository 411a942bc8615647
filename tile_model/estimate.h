// What a frame costs on one GPU. Passes, draws, dispatches, transfers and attachments have the
// Workload's indices, which also holds their names.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tilecast {

// What can limit a piece of work.
enum class Unit : uint8_t {
  kArithmetic,
  kLoadStore,
  kVarying,
  kTexture,
  kLatency,     // a core has too few warps to cover their waits
  kTiler,       // primitive assembly, culling and binning
  kRasteriser,  // primitive set-up, coverage and depth tests
  kBlend,       // starting fragments and writing them to the tile
  kTileMemory,  // starting, loading and writing back tiles
  kL2Cache,
  kDram,
  kImbalance,  // cores idle while the slowest tile finishes
  kFixedCost,  // of starting passes and draws
};
inline constexpr size_t kUnitCount = 13;

std::string_view unit_name(Unit unit);

struct UnitTimes {
  std::array<double, kUnitCount> ms{};

  double& operator[](Unit unit) { return ms[static_cast<size_t>(unit)]; }
  double operator[](Unit unit) const { return ms[static_cast<size_t>(unit)]; }
  UnitTimes& operator+=(const UnitTimes& other);
  double sum() const;
  Unit largest() const;
};

struct Traffic {
  double read_bytes = 0;
  double write_bytes = 0;

  Traffic& operator+=(const Traffic& other) {
    read_bytes += other.read_bytes;
    write_bytes += other.write_bytes;
    return *this;
  }
  double total_bytes() const { return read_bytes + write_bytes; }
};

// What draws, dispatches, transfers, passes and frames all have.
struct Cost {
  double time_ms = 0;
  Unit bottleneck = Unit::kFixedCost;  // the largest of `limiting`
  UnitTimes busy;                      // units work side by side, so these overlap
  UnitTimes limiting;                  // the time by the unit that set it; sums to time_ms
  Traffic dram;
};

// Why a draw tests or writes depth late, or takes no part in hidden-surface removal.
enum class DepthLoss : uint8_t {
  kNone,
  kWritesDepth,
  kWritesStencil,
  kWritesMemory,
  kDiscards,
  kWritesSampleMask,
  kAlphaToCoverage,
  kBlends,
  kPartialColourWrite,
  kReadsTile,
  kReadsCoverage,
  kDepthCompare,
  kDirectionChange,
  kStencilTest,
  kDepthOnlyAfterColour,
  kEarlierDraw,  // one in this pass turned it off
  kDepthLoaded,
  kDirectRendering,
};

// A clause such as "its shader discards"; empty for kNone.
std::string_view describe(DepthLoss loss);

struct ShaderEstimate {
  uint32_t registers = 0;  // zero if the shader did not run
  float occupancy = 0;     // resident warps over the most that a core can hold
  bool spills = false;
  float cycles_per_thread = 0;  // of one core
};

struct DrawEstimate : Cost {
  double geometry_ms = 0;  // these two add up to time_ms
  double fragment_ms = 0;
  double vertex_shading_ms = 0;  // in either phase
  double fragment_shading_ms = 0;
  double texture_bytes = 0;  // the parts of `dram`
  double geometry_bytes = 0;
  double vertices_shaded = 0;  // runs of the vertex shader or of a part of it
  double quads_shaded = 0;
  DepthLoss late_test = DepthLoss::kNone;      // so all that it rasterises is shaded
  DepthLoss late_update = DepthLoss::kNone;    // so later fragments wait for its shader
  DepthLoss not_removed = DepthLoss::kNone;    // its hidden fragments are shaded
  DepthLoss cannot_remove = DepthLoss::kNone;  // the fragments that it covers are shaded
  ShaderEstimate vertex;
  ShaderEstimate fragment;
};

struct DispatchEstimate : Cost {
  ShaderEstimate kernel;
};

enum class CompressionLoss : uint8_t {
  kNone,
  kNoHardware,
  kStorageUsage,
  kMultisampled,
  kFormat,
  kLayout,  // linear, 3D, sparse or aliased
  kMutableOrTransient,
  kSmallTiles,
};

// A clause such as "it has storage usage"; empty for kNone.
std::string_view describe(CompressionLoss loss);

struct AttachmentEstimate {
  double loaded_bytes = 0;
  double stored_bytes = 0;
  double unchanged_bytes = 0;  // not written, because memory already held them
  CompressionLoss uncompressed = CompressionLoss::kNone;
};

enum class RenderMode : uint8_t {
  kTiles,   // each core renders small tiles of its own
  kBins,    // all cores render one large bin at a time
  kDirect,  // straight to memory
};

std::string_view mode_name(RenderMode mode);

struct TileLayout {
  RenderMode mode = RenderMode::kTiles;
  uint32_t width_px = 0;  // the whole area, when direct
  uint32_t height_px = 0;
  uint32_t columns = 0;
  uint32_t rows = 0;
  uint32_t rounds = 1;                 // over all tiles; more than one if subpasses could not merge
  bool sorts_primitives = true;        // false if there is no binning
  double spilled_bytes_per_pixel = 0;  // colour that tile memory cannot hold
};

enum class Queue : uint8_t { kGeometry, kFragment, kCompute, kTransfer };
inline constexpr size_t kQueueCount = 4;

std::string_view queue_name(Queue queue);

// The work of one pass on one queue, timed from the start of a frame that finds the GPU idle.
struct Phase {
  double work_ms = 0;  // with the GPU to itself; zero if the pass has no such work
  double core_ms = 0;  // the part that keeps the shader cores from other phases
  UnitTimes limiting;
  Traffic dram;
  Queue runs_on = Queue::kFragment;  // in hardware, where some kinds of work share a queue
  double start_ms = 0;
  double end_ms = 0;
  double bubble_ms = 0;                // its queue stood idle before it, held by a barrier
  uint32_t waited_for = ~uint32_t{0};  // the pass that it waited for in that time
};

// Its time is the sum of its phases' work, and also of its commands' times and `overhead`.
struct PassEstimate : Cost {
  Cost overhead;  // fixed costs, imbalance, and the loads and stores that shading does not hide
  std::array<Phase, kQueueCount> phases{};  // by Queue
  TileLayout layout;
  std::vector<AttachmentEstimate> attachments;
  std::vector<DrawEstimate> draws;
  std::vector<DispatchEstimate> dispatches;
  std::vector<Cost> transfers;

  Phase& phase(Queue queue) { return phases[static_cast<size_t>(queue)]; }
  const Phase& phase(Queue queue) const { return phases[static_cast<size_t>(queue)]; }
};

// Its time is the interval between frames when this one repeats. That is less than the sum of its
// passes where their phases overlap.
struct Estimate : Cost {
  double latency_ms = 0;  // of one frame on an idle GPU
  std::vector<PassEstimate> passes;
};

}  // namespace tilecast
