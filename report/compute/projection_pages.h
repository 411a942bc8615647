// The report of `project`, and the kernels that it writes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "report/output/page.h"
#include "shader_model/skeleton/search/projection.h"

namespace tilecast::report {

struct ProjectionReport {
  const skeleton::Skeleton& skeleton;
  const skeleton::Projection& projection;
  std::string gpu;
  std::optional<double> cpu_ms;
};

std::string projection_text(const ProjectionReport& report, Style style);
std::string projection_json(const ProjectionReport& report);

// The best layout of each nest as GLSL. With several, the files are NAME.1.comp, NAME.2.comp and
// so on. Returns their names.
std::vector<std::filesystem::path> write_kernels(const ProjectionReport& report,
                                                 const std::filesystem::path& path);

}  // namespace tilecast::report
