#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace tilecast::shader {

// What the lines of one run of an instruction had been used for before.
struct LineCounts {
  uint32_t distinct = 0;
  uint32_t shared_in_batch = 0;  // read by an earlier run of the same lanes
  uint32_t new_to_group = 0;     // summed over the groups of neighbouring lanes
  uint32_t new_to_sample = 0;
};

// The lines that one sample has touched. It forgets by advancing a clock instead of clearing.
class LineHistory {
 public:
  void begin_sample() {
    sample_start_ = batch_start_ = ++run_;
    live_ = 0;
  }
  void begin_batch() { batch_start_ = ++run_; }
  void begin_run() { ++run_; }

  void touch(uint64_t line, uint32_t group, LineCounts& counts) {
    if (live_ * 2 >= entries_.size()) grow();
    Entry& entry = find(line);
    if (entry.run != run_) {
      const bool fresh = entry.run < sample_start_;
      const bool in_batch = entry.run >= batch_start_;
      live_ += fresh;
      counts.new_to_sample += fresh;
      counts.shared_in_batch += in_batch;
      ++counts.distinct;
      entry = {line, run_, in_batch ? entry.groups : 0};
    }
    counts.new_to_group += ~entry.groups >> group & 1;
    entry.groups |= 1U << group;
  }

 private:
  struct Entry {
    uint64_t line = 0;
    uint32_t run = 0;  // the last that touched it
    uint32_t groups = 0;
  };

  Entry& find(uint64_t line) {
    constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    const size_t mask = entries_.size() - 1;
    size_t slot = line * kGoldenRatio >> hash_shift_;
    while (entries_[slot].run >= sample_start_ && entries_[slot].line != line) {
      slot = (slot + 1) & mask;
    }
    return entries_[slot];
  }

  void grow();

  std::vector<Entry> entries_;
  int hash_shift_ = 0;
  size_t live_ = 0;
  uint32_t run_ = 1;
  uint32_t batch_start_ = 1;
  uint32_t sample_start_ = 1;
};

}  // namespace tilecast::shader
