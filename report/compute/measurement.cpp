#include "report/compute/measurement.h"

#include <fmt/core.h>

#include <deque>
#include <spirv/unified1/spirv.hpp11>
#include <utility>

#include "base/error.h"
#include "gpu/presets.h"
#include "shader_model/kernel/launch/launch_bindings.h"

namespace tilecast::report {
namespace {

constexpr uint64_t kOpenDeviceBytes = 128 << 20;  // the largest buffer that every device binds
constexpr double kMaxMeasuredBulks = 1e5;

std::string entry_point_of(const kernel::Kernel& kernel) {
  constexpr size_t kHeaderWords = 5;
  constexpr size_t kNameWord = 3;
  if (!kernel.entry.name.empty()) return kernel.entry.name;
  // The module is valid, so it has an entry point whose name ends within the instruction.
  size_t word = kHeaderWords;
  while (static_cast<spv::Op>(kernel.spirv[word] & spv::OpCodeMask) != spv::Op::OpEntryPoint) {
    word += kernel.spirv[word] >> spv::WordCountShift;
  }
  return reinterpret_cast<const char*>(&kernel.spirv[word + kNameWord]);
}

// The result points into both the kernel and the bindings.
device::MeasuredKernel for_device(const kernel::Kernel& kernel, const kernel::Launch& launch,
                                  kernel::LaunchBindings& bindings) {
  if (!bindings.has_only_plain_buffers()) {
    throw InputError("--measure binds only buffers: no images, arrays of them or device addresses");
  }
  const shader::Interface& interface = interface_of(*kernel.module);
  device::MeasuredKernel measured{.spirv = kernel.spirv,
                                  .entry_point = entry_point_of(kernel),
                                  .push_constants = bindings.push_constants(),
                                  .groups = launch.groups,
                                  .group_size = interface.workgroup_size,
                                  .shared_bytes = interface.shared_bytes};
  for (const shader::SpecialisationValue& constant : kernel.entry.specialisations) {
    measured.constant_ids.push_back(constant.constant_id);
    measured.constants.push_back(static_cast<uint32_t>(constant.bits));
  }
  for (auto& [binding, buffer] : bindings.buffers()) {
    const uint64_t size = buffer.data.size();
    measured.buffers.push_back(
        {binding.set, binding.index, buffer.uniform, size, buffer.data.read(0, size)});
  }
  return measured;
}

}  // namespace

device::Timing measure_kernel(const kernel::Kernel& kernel, const kernel::Launch& launch,
                              const device::Meter& meter) {
  kernel::LaunchBindings bindings(*kernel.module, launch, kOpenDeviceBytes);
  return meter.time_kernel(for_device(kernel, launch, bindings));
}

device::Timing measure_operation(const component::Operation& operation, const Gpu& gpu,
                                 const device::Meter& meter) {
  if (operation.bulks > kMaxMeasuredBulks) throw InputError("--measure runs at most 100000 bulks");
  device::MeasuredOperation measured{
      .bulks = static_cast<uint64_t>(operation.bulks),
      .overlapped = operation.overlapped,
      .unified_memory = operation.unified_memory.value_or(gpu.host.unified_memory)};
  const std::array phases = {&measured.before, &measured.each_bulk, &measured.after};
  std::deque<kernel::Kernel> kernels;
  std::deque<kernel::LaunchBindings> bindings;
  device::MeasuredSubmit waiting;
  for (const component::Step& step : operation.steps) {
    std::vector<device::MeasuredStep>& phase = *phases[static_cast<size_t>(step.phase)];
    if (const auto* transfer = std::get_if<component::Transfer>(&step.work)) {
      phase.emplace_back(
          device::MeasuredTransfer{static_cast<uint64_t>(transfer->bytes), transfer->to_device});
    } else if (const auto* run = std::get_if<component::KernelRun>(&step.work)) {
      const kernel::Kernel& kernel = kernels.emplace_back(load_kernel(run->source, gpu.core.rules));
      bindings.emplace_back(*kernel.module, run->launch, kOpenDeviceBytes);
      waiting.push_back(for_device(kernel, run->launch, bindings.back()));
    } else if (std::holds_alternative<component::Submit>(step.work)) {
      phase.emplace_back(std::exchange(waiting, {}));
    } else {
      throw InputError(fmt::format("'{}' is a formula, which a device cannot run", step.name));
    }
  }
  return meter.time_operation(measured);
}

std::string nearest_preset(const device::Meter& meter) {
  std::string nearest(kDefaultGpu);
  size_t longest_match = 0;
  for (const std::string& name : preset_names()) {
    const std::string known = load_gpu(name).device_name;
    if (known.size() <= longest_match || meter.device_name().find(known) == std::string::npos)
      continue;
    nearest = name;
    longest_match = known.size();
  }
  return nearest;
}

device::Calibration calibrate(const device::Meter& meter, const Gpu& base, const std::string& name,
                              const device::CalibrationOptions& options) {
  device::Calibration calibration = meter.calibrate(base, options);
  Gpu& gpu = calibration.gpu;
  gpu.name = gpu.family = name;
  gpu.device_name = meter.device_name();
  gpu.vendor_id = meter.vendor_id();
  gpu.description = fmt::format("{}, calibrated on top of {}", gpu.device_name, base.name);
  gpu.measured_on.clear();
  gpu.measured_error_percent = 0;
  return calibration;
}

}  // namespace tilecast::report
