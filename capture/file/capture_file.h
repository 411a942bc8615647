// Reading .tcap files.
#pragma once

#include <filesystem>
#include <memory>

#include "capture/frame/frame.h"

namespace tilecast {

// Throws InputError for a file that is missing, foreign, cut, damaged, too new or past a limit.
class CaptureFile {
 public:
  explicit CaptureFile(const std::filesystem::path& path);

  size_t frame_count() const;

  // The result has passed validate_frame(). What the frame unpacks is freed with it, and it
  // may outlive this object.
  Frame frame(size_t index) const;

 private:
  struct Contents;
  std::shared_ptr<const Contents> contents_;
};

}  // namespace tilecast
