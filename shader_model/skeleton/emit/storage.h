// Where a kernel keeps each array, and the GLSL that reaches its elements.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "shader_model/skeleton/emit/code.h"
#include "shader_model/skeleton/emit/layout.h"

namespace tilecast::skeleton {

// An array in a buffer or in shared memory, as vectors of `width` elements.
struct View {
  std::string name;
  bool real = true;
  int64_t width = 1;
  std::vector<int64_t> extents;
  int64_t size = 1;
  std::vector<Affine> origin;  // in shared memory: the indices of its first element in the buffer
};

class Storage {
 public:
  Storage(const EmitRequest& request, const Counters& counters, Code& code);

  const View& buffer(const std::string& array) const { return buffers_.at(array); }

  // An element whose place is known only as GLSL.
  static std::string element(const View& view, const std::string& place);
  // These may be out of bounds where their result is not used.
  std::string load(const std::string& array, std::vector<Affine> indices);
  // Nothing unless the place is in the same component of a vector for all counter values.
  static std::optional<std::pair<Affine, int64_t>> vector_and_component(const View& view,
                                                                        const Affine& place);

  // Copies to shared memory what a workgroup reuses of `accesses`. Counters from `first_inner` on
  // vary within the copy. Until unstage(), loads come from there. Returns whether there was any.
  bool stage(const std::vector<Access>& accesses, const Counters& tile_counters,
             CounterId first_inner, double tile_iterations);
  void unstage() { staged_.clear(); }

  void declare_shared(std::string_view type, std::string_view name, int64_t count, int64_t bytes);
  int64_t shared_bytes() const { return shared_bytes_; }
  const std::string& declarations() const { return declarations_; }

 private:
  void copy_to_shared(const View& from, const View& to);

  const EmitRequest& request_;
  const Counters& counters_;
  Code& code_;
  std::map<std::string, View> buffers_;
  std::map<std::string, View> staged_;
  std::string declarations_;
  int64_t shared_bytes_ = 0;
};

}  // namespace tilecast::skeleton
