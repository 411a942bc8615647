#include "cli/commands/commands.h"
#include "cli/shared_options.h"
#include "report/compute/compute_pages.h"

namespace tilecast::cli {
namespace {

struct KernelArguments {
  SharedOptions shared;
  std::string file;
  report::KernelRequest request;
  bool measure = false;
  std::string device;
};

ExitStatus run_kernel(KernelArguments& arguments) {
  const SharedOptions& shared = arguments.shared;
  const auto thread_limit = shared.limit_threads();
  const Gpu gpu = shared.gpu();
  arguments.request.source.file = arguments.file;
  const auto meter = arguments.measure ? device::open_meter(arguments.device) : nullptr;
  const report::KernelStudy study = report::study_kernel(arguments.request, gpu, meter.get());
  print(shared.json ? report::kernel_json(study) : report::kernel_text(study, output_style()));
  return ExitStatus::kDone;
}

}  // namespace

Command kernel_command() {
  const auto arguments = std::make_shared<KernelArguments>();
  SharedOptions& shared = arguments->shared;
  report::KernelRequest& request = arguments->request;
  kernel::KernelSource& source = request.source;
  return {
      .name = "kernel",
      .summary = "Estimate a compute kernel or a whole operation, and rank its variants",
      .options =
          {{"FILE", &arguments->file, "GLSL, SPIR-V, or an operation as .toml", "", true},
           {"--groups", &request.groups,
            "Workgroups. May use defines, constant_ID and size_x, size_y, size_z", "X,Y,Z"},
           {"--push", &request.push_constants, "Push constants, in the order of their offsets",
            "A,B,..."},
           {"--buffer", &request.buffers,
            "A file, or constant:V, uniform:A,B, normal:MEAN,SIGMA, ramp:FIRST,STEP or "
            "values:A,B,..., with [,count=N][,type=f32|u32|...] (default: zeros without end)",
            "[SET.]BINDING=CONTENTS"},
           {"--image", &request.images, "An image's size (default: RGBA8, a texel for each thread)",
            "[SET.]BINDING=WxH[,FORMAT]"},
           {"--constant", &source.constants, "Set a specialisation constant", "ID=VALUE"},
           {"-D", &source.defines, "Define a macro, or set an operation's parameter",
            "NAME[=VALUE]"},
           {"-I", &source.include_folders, "Look for included files here", "FOLDER"},
           {"--entry", &source.entry_point, "The entry point (default: the first)", "NAME"},
           {"--vary", &request.varied, "Rank all values of a macro, parameter or constant",
            "NAME|ID=A,B,..."},
           {"--measure", &arguments->measure, "Also run it on a Vulkan device"},
           {"--device", &arguments->device, "Part of that device's name", "NAME"},
           shared.gpu_option(),
           shared.set_option(),
           shared.threads_option(),
           shared.json_option()},
      .run = [arguments] { return run_kernel(*arguments); },
      .examples =
          "Examples:\n"
          "  tilecast kernel blur.comp --groups 120,68,1 --push 1920,1080 --buffer 0=uniform:0,1\n"
          "  tilecast kernel gemm.comp --groups 1024/MWG,16 --push 1024,2,2 --vary MWG=64,128\n"
          "  tilecast kernel histogram.toml -D bins=4096 --gpu mine.toml --measure"};
}

}  // namespace tilecast::cli
