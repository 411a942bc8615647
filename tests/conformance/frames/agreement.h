// Holds the capture and analysis of a frame against the driver that drew it.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <optional>

#include "capture/launch/capture_program.h"
#include "frontend/workload/workload.h"
#include "tests/conformance/frames/test_frame.h"

namespace tilecast::conformance {

struct Conditions {
  std::optional<std::filesystem::path> driver;  // its manifest; by default the system's lavapipe
  std::optional<PresentedGpu> presented_gpu;
  // Clipping and interpolation may round either way, so a few samples on edges can differ.
  double sample_share = 0.002;
};

struct CapturedFrame {
  Workload workload;
  std::vector<DrawCounts> driver;
};

// Starts this test again, under the layer. That process calls `record`, whose own expectations
// count too, and ends; this one analyses the capture. A test may call it only once.
CapturedFrame capture_frame(const std::function<void(TestFrame&)>& record,
                            const Conditions& conditions = {});

// Also expects the driver's counts for every draw, and nothing unmodelled.
Workload expect_agreement(const std::function<void(TestFrame&)>& record,
                          const Conditions& conditions = {});

// The manifest of the driver that scripts/install-recent-lavapipe installs, if it is there.
std::optional<std::filesystem::path> recent_lavapipe();

// For tests that need it.
class RecentDriver : public ::testing::Test {
 protected:
  void SetUp() override;
};

}  // namespace tilecast::conformance
