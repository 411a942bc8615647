#include "capture/file/validate.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "base/files.h"
#include "capture/file/capture_file.h"
#include "capture/file/capture_limits.h"
#include "tests/capture/file/sample_frame.h"

namespace tilecast {
namespace {

Pass& render_pass(Frame& frame) { return frame.passes[2]; }
Draw& first_draw(Frame& frame) { return render_pass(frame).draws[0]; }

Frame reopened(void (*edit)(Frame&)) {
  const TemporaryFolder folder;
  write_sample(folder.path() / "frame.tcap", edit);
  return CaptureFile(folder.path() / "frame.tcap").frame(1);
}

struct Fault {
  const char* message;
  void (*edit)(Frame&);
};

void expect_refusals(std::initializer_list<Fault> faults) {
  for (const Fault& fault : faults) {
    EXPECT_THAT([&] { reopened(fault.edit); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(fault.message)));
  }
}

TEST(Validate, RefusesIdsOutsideTheirTables) {
  expect_refusals({
      {"draw's state", [](Frame& f) { first_draw(f).state = kNone; }},
      {"draw's label", [](Frame& f) { first_draw(f).label = 1; }},
      {"draw's subpass", [](Frame& f) { first_draw(f).subpass = 2; }},
      {"vertex buffer", [](Frame& f) { first_draw(f).vertex_buffers[0].buffer = 1; }},
      {"index size", [](Frame& f) { first_draw(f).index_size_bytes = 3; }},
      {"descriptor set", [](Frame& f) { first_draw(f).data.sets[0] = 1; }},
      {"attachment's view", [](Frame& f) { render_pass(f).attachments[0].view = 2; }},
      {"attachment index", [](Frame& f) { render_pass(f).subpasses[1].inputs[0] = 1; }},
      {"resolves", [](Frame& f) { render_pass(f).subpasses[0].resolves.resize(2); }},
      {"clear", [](Frame& f) { render_pass(f).clears[0].before_draw = 2; }},
      {"dependency", [](Frame& f) { render_pass(f).dependencies[0].after_pass = 2; }},
      {"pass's kind", [](Frame& f) { render_pass(f).kind = PassKind::kCompute; }},
      {"shader's stage", [](Frame& f) { f.passes[0].dispatches[0].shader = 0; }},
      {"transfer's image", [](Frame& f) { f.passes[1].transfers[0].destination.image = 2; }},
      {"descriptor's view", [](Frame& f) { f.descriptor_sets[0][1].view = 2; }},
      {"mip range", [](Frame& f) { f.views[1].mips.pop_back(); }},
      {"mip count", [](Frame& f) { f.images[1].mip_levels = 3; }},
      {"layer range", [](Frame& f) { f.views[0].range.baseArrayLayer = ~0U; }},
      {"sample count", [](Frame& f) { f.images[0].samples = 3; }},
      {"topology", [](Frame& f) { f.states[0].topology = VK_PRIMITIVE_TOPOLOGY_MAX_ENUM; }},
      {"presented image", [](Frame& f) { f.presented[0] = 2; }},
  });
}

TEST(Validate, RefusesAbsurdAmounts) {
  expect_refusals({
      {"vertices in a frame", [](Frame& f) { first_draw(f).ranges[0].instance_count = ~0U; }},
      {"workgroups", [](Frame& f) { f.passes[0].dispatches[0].groups.fill(1U << 31); }},
      {"texels along an image", [](Frame& f) { f.images[1].extent.width = 1U << 20; }},
      {"samples in a render target",
       [](Frame& f) {
         f.images[0].extent = {32'768, 32'768, 1};
       }},
      {"vertex attributes", [](Frame& f) { f.states[0].attributes[0].binding = ~0U; }},
  });
}

TEST(Validate, RefusesAnAbsurdDrawCount) {
  Frame frame = reopened(nullptr);
  render_pass(frame).draws.resize(capture_limits::kCommands.most);
  EXPECT_THAT([&] { validate_frame(frame); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("250003 draws")));
}

TEST(Validate, CompletesWhatRobustAccessAllows) {
  Frame frame = reopened([](Frame& f) {
    f.states[0].attributes[0].binding = 2;
    f.states[0].blend.clear();
    render_pass(f).area = {{60, 0}, {100, 100}};
  });
  EXPECT_EQ(first_draw(frame).vertex_buffers.at(2).contents, kNoBlob);
  EXPECT_EQ(frame.states[0].blend.at(0).colorWriteMask, 0);
  EXPECT_EQ(render_pass(frame).area.extent.width, 4);
  EXPECT_EQ(render_pass(frame).area.extent.height, 32);
}

}  // namespace
}  // namespace tilecast
