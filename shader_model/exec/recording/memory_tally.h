// Gathers the MemoryProfiles of one shader in one draw or dispatch.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "shader_model/exec/bindings.h"
#include "shader_model/exec/recording/reuse_stack.h"
#include "shader_model/exec/recording/warp_patterns.h"

namespace tilecast::shader {

// One run of an instruction on one buffer.
struct MemoryRunRecord {
  uint32_t instruction = 0;
  bool on_chip = false;  // shared memory or push constants, which miss no cache
  bool atomic = false;
  bool writes = false;
  const BufferBinding* buffer = nullptr;
  LaneSet lanes = 0;
  const uint32_t* offsets_bytes = nullptr;  // in the bound range, for all kBatchLanes
  uint32_t size_bytes = 0;
};

class MemoryTally {
 public:
  void begin_sample(double weight, double miss_weight);

  // The samples that follow are neighbours whose weights already allow for what they share, until
  // this is called again, which forgets them all.
  void begin_cluster();

  // Stands for unsampled work that would have passed this many other lines through the cache.
  void skip_lines(double lines) { stack_.advance(static_cast<int64_t>(lines)); }
  uint64_t lines_seen() const { return lines_seen_; }

  void record(const MemoryRunRecord& run);

  // `scale` turns weighted counts into those of the whole.
  std::vector<MemoryProfile> finish(double scale) const;

 private:
  static constexpr size_t kCacheSizes = std::tuple_size_v<MissCurve>;

  struct InstructionTally {
    uint64_t runs = 0;
    WarpSums warps{};  // of the runs whose patterns were found, as the next three are
    WarpSums lines{};
    WarpSums bank_conflicts{};
    WarpSums same_address{};
    double lanes = 0;  // by miss weight, as the next is
    // Lines by the first cache size that holds them; the last element is for first uses.
    std::array<double, kCacheSizes + 1> lines_by_reach{};
    std::map<uint32_t, uint64_t> buffer_bytes;
    double atomic_lanes = 0;                           // by weight
    std::unordered_map<uint64_t, uint32_t> addresses;  // the uses of each, by an atomic
  };

  struct LineUse {
    uint64_t line = 0;
    uint32_t time = 0;  // in stack_; an entry from before the cluster is free
    uint32_t sample = 0;
    InstructionTally* first_user = nullptr;  // until its first use has been discounted
    float first_weight = 0;
    bool dirty = false;
  };

  static void record_patterns(InstructionTally& tally, const LaneAccesses& accesses, double weight);
  void record_lines(InstructionTally& tally, const LaneAccesses& accesses, bool writes);
  void record_addresses(InstructionTally& tally, const LaneAccesses& accesses) const;
  LineUse& find_line(uint64_t line);
  void grow_table();
  static MissCurve miss_curve(const InstructionTally& tally, double scale);
  static float distinct_addresses(const InstructionTally& tally, double scale);

  double weight_ = 1;
  double miss_weight_ = 1;
  uint32_t sample_ = 0;
  uint32_t cluster_start_ = 1;
  bool in_cluster_ = false;
  uint64_t lines_seen_ = 0;  // distinct, in the cluster
  std::map<uint32_t, InstructionTally> instructions_;
  std::vector<LineUse> table_;
  ReuseStack stack_;
};

}  // namespace tilecast::shader
