// Updates of elements that several iterations share.
#pragma once

#include <string>
#include <vector>

#include "shader_model/skeleton/emit/storage.h"

namespace tilecast::skeleton {

// An element that is the same for all iterations is reduced in each thread, then by a tree in each
// workgroup, which makes one atomic update. Any other is updated atomically each time.
class Reductions {
 public:
  // Declares the threads' own results.
  Reductions(const EmitRequest& request, Storage& storage, Code& code);

  void update(const Statement& assignment, const std::string& place, const std::string& value);
  // Combines the threads' results.
  void finish();

 private:
  struct Partial {
    const Statement* assignment = nullptr;
    std::string variable;
    int64_t place = 0;
  };

  void update_atomically(const Statement& assignment, const std::string& place,
                         const std::string& value);

  uint32_t threads_;
  Storage& storage_;
  Code& code_;
  std::vector<Partial> partials_;
};

}  // namespace tilecast::skeleton
