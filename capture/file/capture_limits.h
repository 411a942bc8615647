// What a capture may hold. docs/capture-format.md lists the same figures.
#pragma once

#include <cstdint>
#include <string_view>

namespace tilecast {

struct CaptureLimit {
  uint64_t most;
  std::string_view what;

  // Throws InputError past the limit. Takes a double, in which products of counts cannot wrap.
  void check(double count) const;
};

namespace capture_limits {

inline constexpr uint64_t kMiB = uint64_t{1} << 20;
inline constexpr uint64_t kGiB = uint64_t{1} << 30;

inline constexpr CaptureLimit kFileBytes{64 * kGiB, "bytes in the file"};
inline constexpr CaptureLimit kFrames{100'000, "frames"};
inline constexpr CaptureLimit kStructureBytes{256 * kMiB, "bytes of commands in a frame"};
inline constexpr CaptureLimit kBlobBytes{2 * kGiB, "unpacked bytes in a buffer or mip level"};
inline constexpr CaptureLimit kUnpackedBytes{16 * kGiB, "unpacked bytes in a frame"};

inline constexpr CaptureLimit kPasses{50'000, "passes in a frame"};
inline constexpr CaptureLimit kCommands{250'000, "draws, dispatches and transfers in a frame"};
inline constexpr CaptureLimit kDrawRanges{2'000'000, "single draws of multi-draws in a frame"};
inline constexpr CaptureLimit kVertices{500'000'000, "vertices in a frame"};
inline constexpr CaptureLimit kWorkgroups{uint64_t{1} << 32, "workgroups in a dispatch"};

inline constexpr CaptureLimit kImageSide{32'768, "texels along an image"};
inline constexpr CaptureLimit kImageLayers{2'048, "layers"};
inline constexpr CaptureLimit kSamples{64, "samples in a pixel"};
inline constexpr CaptureLimit kTargetSide{16'384, "pixels along a render area"};
inline constexpr CaptureLimit kTargetSamples{uint64_t{1} << 29, "samples in a render target"};

inline constexpr CaptureLimit kQueues{64, "queues"};
inline constexpr CaptureLimit kSubpasses{256, "subpasses in a pass"};
inline constexpr CaptureLimit kAttachments{64, "attachments in a pass"};
inline constexpr CaptureLimit kVertexInputs{64, "vertex attributes or bindings"};
inline constexpr CaptureLimit kDescriptorSets{32, "bound descriptor sets"};

}  // namespace capture_limits
}  // namespace tilecast
