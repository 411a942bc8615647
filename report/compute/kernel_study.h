// What `tilecast kernel` finds out about a kernel or an operation, and about its variants.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "device/calibrate/meter.h"
#include "shader_model/component/operation_time.h"
#include "shader_model/kernel/launch/kernel_traits.h"
#include "shader_model/kernel/timing/bottlenecks.h"

namespace tilecast::report {

// As the user wrote it. A .toml file is an operation, whose parameters the defines set.
struct KernelRequest {
  kernel::KernelSource source;
  std::string groups;  // expressions for X, Y and Z
  std::vector<std::string> push_constants;
  std::vector<std::string> buffers;
  std::vector<std::string> images;
  std::vector<std::string> varied;  // NAME=A,B,... for a define, or ID=A,B,... for a constant
};

struct KernelFindings {
  shader::GroupCounts groups{};
  shader::Interface interface;
  kernel::KernelEstimate estimate;
  std::vector<kernel::Bottleneck> bottlenecks;
  kernel::WarpTraits traits;
  kernel::Roofline roofline;
};

struct StudiedVariant {
  std::vector<std::string> values;  // of the varied names
  std::string refusal;              // why it has no time
  double time_ms = 0;
  std::string bottleneck;
  std::vector<std::string> assumptions;
  std::variant<KernelFindings, component::OperationTime> findings;
  std::optional<device::Timing> measured;
};

struct KernelStudy {
  std::string name;
  std::string gpu;
  std::string device;  // that it was measured on
  bool gpu_is_device = false;
  std::vector<std::string> varied;
  std::vector<StudiedVariant> variants;  // the fastest first, and those that were refused last
};

// With a meter, each variant also runs on its device. Throws InputError if all are refused.
KernelStudy study_kernel(const KernelRequest& request, const Gpu& gpu,
                         const device::Meter* meter = nullptr);

}  // namespace tilecast::report
