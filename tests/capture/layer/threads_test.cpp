// What `scripts/sanitize thread` watches most closely.
#include <array>
#include <mutex>
#include <numeric>
#include <thread>

#include "tests/capture/layer/harness.h"

namespace tilecast {
namespace {

using LayerThreads = LayerTest;

TEST_F(LayerThreads, CreatingRecordingAndSubmittingAtOnceLosesNoDraw) {
  constexpr uint32_t kThreads = 4;
  constexpr uint32_t kRounds = 4;
  // The harness remembers shaders, and does so without a lock.
  covering_shader();
  constant_shader();
  const Frame frame = capture([&](const Device& first) {
    // Lavapipe has one queue, so it takes two devices for two threads to submit at once.
    const Device second(options);
    std::array<std::mutex, 2> queue_mutexes;
    std::vector<std::jthread> threads(kThreads);
    for (uint32_t thread = 0; thread < kThreads; ++thread) {
      threads[thread] = std::jthread([&, thread] {
        const Device& device = thread % 2 == 0 ? first : second;
        for (uint32_t round = 0; round < kRounds; ++round) {
          std::unique_lock queue_lock(queue_mutexes[thread % 2]);
          const Canvas canvas(device);
          queue_lock.unlock();
          Commands commands(device);
          canvas.fill(commands, thread * kRounds + round);
          queue_lock.lock();
          commands.submit();
          queue_lock.unlock();
        }
      });
    }
  });
  Words values(kThreads * kRounds);
  std::iota(values.begin(), values.end(), 0);
  EXPECT_THAT(constants_of(frame), testing::UnorderedElementsAreArray(values));
  for (const Pass& pass : passes_of(frame, PassKind::kRender)) {
    const uint32_t value = device::values_of<uint32_t>(pass.draws.at(0).data.push_constants).at(0);
    EXPECT_EQ(words_of(frame, pass.attachments.at(0).after_pass), Words(kPixels, value));
  }
}

}  // namespace
}  // namespace tilecast
