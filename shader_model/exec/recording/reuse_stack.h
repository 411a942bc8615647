#pragma once

#include <cstdint>
#include <vector>

namespace tilecast::shader {

// Counts the distinct lines used since any earlier time, which is the size of the smallest
// least-recently-used cache that still holds a line last used then. A Fenwick tree keeps, for each
// time, how many lines have not been used again since.
class ReuseStack {
 public:
  uint32_t now() const { return tree_.size(); }

  // Ends the present time, in which this many lines were used.
  void advance(int64_t lines) {
    const uint32_t time = now();
    total_ += lines;
    for (uint32_t child = time - 1; child > (time & (time - 1)); child &= child - 1)
      lines += tree_[child];
    tree_.push_back(lines);
  }

  // Some lines of an earlier time are being used again.
  void remove(uint32_t time, int64_t lines) {
    total_ -= lines;
    for (; time < tree_.size(); time += time & -time) tree_[time] -= lines;
  }

  // That time included.
  int64_t lines_since(uint32_t time) const {
    int64_t lines = total_;
    for (--time; time > 0; time &= time - 1) lines -= tree_[time];
    return lines;
  }

 private:
  std::vector<int64_t> tree_{0};  // times start at 1
  int64_t total_ = 0;
};

}  // namespace tilecast::shader
