#include "device/vulkan/compute.h"

#include "device/vulkan/commands.h"

namespace tilecast::device {

void run_compute(const Device& device, const ComputeJob& job) {
  const DescriptorSet set(device, job.descriptors);
  const Pipeline pipeline(device,
                          ComputeDescription{.shader = job.shader, .set_layouts = {set.layout()}});
  run_commands(device, [&](Commands& commands) {
    commands.barrier();
    commands.bind(pipeline, {set.handle()});
    commands.push(pipeline, job.push_constants);
    vkCmdDispatch(commands.handle(), job.groups[0], job.groups[1], job.groups[2]);
  });
}

}  // namespace tilecast::device
