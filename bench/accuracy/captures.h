// Captures that are made once and then kept in a folder.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "report/fit/measurements.h"

namespace tilecast::bench {

class Captures {
 public:
  Captures(std::filesystem::path shared, std::filesystem::path folder);

  std::filesystem::path reference(std::string_view table) const {
    return shared_ / "reference" / table;
  }
  const std::filesystem::path& folder() const { return folder_; }

  // Returns the file's name in the folder. `size` is WxH.
  std::string capture_glmark2(const std::string& scene, const std::string& size) const;

  // As a GLES driver would run it: zink stores depth and clears in passes of their own.
  const std::vector<Workload>& glmark2_frames(const std::filesystem::path& file);

  // The arguments are those of `tilecast scene`, parted by spaces.
  Workload bundled_scene(const std::string& arguments) const;

 private:
  std::filesystem::path shared_;
  std::filesystem::path folder_;
  std::map<std::filesystem::path, std::vector<Workload>> analysed_;
};

}  // namespace tilecast::bench
