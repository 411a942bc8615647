#include "report/compute/kernel_study.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "base/words.h"
#include "parallel/loops.h"
#include "report/compute/measurement.h"
#include "shader_model/kernel/expression/expression.h"

namespace tilecast::report {
namespace {

constexpr size_t kMaxVariants = 4096;

bool is_operation(const KernelRequest& request) {
  return lower_case(request.source.file.extension().string()) == ".toml";
}

// Values that hold commas are parted by semicolons.
void add_axis(KernelStudy& study, std::string_view text) {
  const size_t equals = text.find('=');
  const std::string name(trimmed(text.substr(0, equals)));
  if (equals == std::string_view::npos || name.empty() || equals + 1 == text.size()) {
    throw InputError(fmt::format("--vary takes NAME=A,B,... or ID=A,B,..., not '{}'", text));
  }
  if (std::ranges::count(study.varied, name) > 0) {
    throw InputError(fmt::format("{} is varied twice", name));
  }
  study.varied.push_back(name);
  const std::string_view list = text.substr(equals + 1);
  const auto values = split(list, list.find(';') == std::string_view::npos ? ',' : ';');
  if (study.variants.size() * values.size() > kMaxVariants) {
    throw InputError(fmt::format("--vary gives more than {} variants", kMaxVariants));
  }
  std::vector<StudiedVariant> variants;
  for (const StudiedVariant& variant : study.variants) {
    for (const std::string_view value : values) {
      variants.emplace_back(variant).values.emplace_back(trimmed(value));
    }
  }
  study.variants = std::move(variants);
}

kernel::KernelSource source_of(kernel::KernelSource source, const KernelStudy& study,
                               const StudiedVariant& variant) {
  for (size_t axis = 0; axis < study.varied.size(); ++axis) {
    const std::string& name = study.varied[axis];
    std::vector<std::string>& list = parse_number(name) ? source.constants : source.defines;
    std::erase_if(list, [&](std::string_view given) { return split(given, '=').front() == name; });
    list.push_back(name + '=' + variant.values[axis]);
  }
  return source;
}

kernel::Numbers numbers_of(const kernel::KernelSource& source, const shader::Interface& interface) {
  const auto& size = interface.workgroup_size;
  kernel::Numbers numbers = {{"size_x", size[0]}, {"size_y", size[1]}, {"size_z", size[2]}};
  for (const auto& [prefix, list] :
       {std::pair{"", &source.defines}, {"constant_", &source.constants}}) {
    for (const std::string& given : *list) {
      const std::vector<std::string_view> sides = split(given, '=');
      if (const auto value = parse_number(sides.back()))
        numbers[prefix + std::string(sides[0])] = *value;
    }
  }
  return numbers;
}

kernel::Launch launch_of(const KernelRequest& request, const kernel::Numbers& numbers) {
  if (request.groups.empty()) throw InputError("a kernel needs --groups X,Y,Z");
  kernel::Launch launch{
      .groups = kernel::round_up_groups(kernel::evaluate_list(request.groups, numbers))};
  for (const std::string& list : request.push_constants) {
    std::ranges::copy(kernel::evaluate_list(list, numbers),
                      std::back_inserter(launch.push_constants));
  }
  for (const std::string& buffer : request.buffers) add_buffer(launch, buffer);
  for (const std::string& image : request.images) add_image(launch, image);
  return launch;
}

class VariantStudy {
 public:
  VariantStudy(const KernelRequest& request, kernel::KernelSource source, const Gpu& gpu)
      : request_(request), source_(std::move(source)), gpu_(gpu) {}

  void estimate(StudiedVariant& variant) const {
    if (is_operation(request_)) {
      const component::OperationTime time = operation_time(operation(), gpu_);
      variant.time_ms = time.time_ms;
      variant.bottleneck = time.bottleneck;
      variant.assumptions = time.assumptions;
      variant.findings = time;
      return;
    }
    const auto [loaded, launch] = kernel();
    const kernel::SampledKernel sampled = sample_kernel(loaded, launch);
    KernelFindings findings{launch.groups, interface_of(*loaded.module),
                            estimate_kernel(sampled, gpu_)};
    findings.bottlenecks = rank_bottlenecks(findings.estimate.dispatch, gpu_);
    findings.traits = warp_traits(sampled, findings.estimate);
    findings.roofline = roofline(sampled, findings.estimate, gpu_);
    findings.estimate.variant.code = nullptr;
    variant.time_ms = findings.estimate.time.total_ms();
    variant.bottleneck = part_name(main_part(findings.bottlenecks));
    variant.assumptions = sampled.assumptions;
    variant.findings = std::move(findings);
  }

  device::Timing measure(const device::Meter& meter) const {
    if (is_operation(request_)) return measure_operation(operation(), gpu_, meter);
    const auto [loaded, launch] = kernel();
    return measure_kernel(loaded, launch, meter);
  }

 private:
  component::Operation operation() const {
    const bool describes_kernel = !request_.groups.empty() || !request_.push_constants.empty() ||
                                  !request_.buffers.empty() || !request_.images.empty();
    if (describes_kernel || !source_.constants.empty()) {
      throw InputError("an operation describes its own kernels: set its parameters with -D");
    }
    return component::load_operation(source_.file, source_.defines);
  }

  std::pair<kernel::Kernel, kernel::Launch> kernel() const {
    kernel::Kernel loaded = load_kernel(source_, gpu_.core.rules);
    kernel::Launch launch = launch_of(request_, numbers_of(source_, interface_of(*loaded.module)));
    return {std::move(loaded), std::move(launch)};
  }

  const KernelRequest& request_;
  kernel::KernelSource source_;
  const Gpu& gpu_;
};

}  // namespace

KernelStudy study_kernel(const KernelRequest& request, const Gpu& gpu, const device::Meter* meter) {
  KernelStudy study{
      .name = request.source.file.filename().string(), .gpu = gpu.name, .variants = {{}}};
  for (const std::string& axis : request.varied) add_axis(study, axis);
  const auto study_of = [&](const StudiedVariant& variant) {
    return VariantStudy(request, source_of(request.source, study, variant), gpu);
  };
  parallel_for(study.variants.size(), [&](size_t index) {
    StudiedVariant& variant = study.variants[index];
    try {
      study_of(variant).estimate(variant);
    } catch (const InputError& error) {
      variant.refusal = error.what();
    }
  });
  std::ranges::stable_sort(study.variants, {}, [](const StudiedVariant& variant) {
    return std::pair(!variant.refusal.empty(), variant.time_ms);
  });
  if (!study.variants.front().refusal.empty()) throw InputError(study.variants.front().refusal);
  if (meter == nullptr) return study;
  study.device = meter->device_name();
  study.gpu_is_device =
      !gpu.device_name.empty() && study.device.find(gpu.device_name) != std::string::npos;
  for (StudiedVariant& variant : study.variants) {
    if (variant.refusal.empty()) variant.measured = study_of(variant).measure(*meter);
  }
  return study;
}

}  // namespace tilecast::report
