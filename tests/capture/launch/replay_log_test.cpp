#include "capture/launch/gfxr/replay_log.h"

#include <gmock/gmock.h>

#include <sstream>

namespace tilecast::gfxr {
namespace {

using testing::HasSubstr;

std::string loss_in(const std::string& level, const std::string& message) {
  std::istringstream log("[gfxrecon] INFO - Loading state\n[gfxrecon] " + level + " - " + message);
  return find_loss(log).value_or("");
}

TEST(ReplayLog, AnythingSkippedIsALoss) {
  EXPECT_THAT(loss_in("WARNING", "Skipping unrecognized meta-data block with type 34"),
              HasSubstr("asset file"));
  for (const char* message :
       {"Skipping unrecognized meta-data block with type 320",
        "Skipping unrecognized file block with type 12",
        "Skipping memory fill for unrecognized VkDeviceMemory object (ID = 4)",
        "Incomplete block at end of file",
        "Unsupported function vkCmdDrawMeshTasksEXT was called"}) {
    EXPECT_THAT(loss_in("WARNING", message), HasSubstr(message));
  }
}

TEST(ReplayLog, AnErrorIsALoss) {
  EXPECT_THAT(loss_in("FATAL", "API call vkCreateDevice failed"), HasSubstr("vkCreateDevice"));
}

TEST(ReplayLog, WhatChangesNoFrameIsNot) {
  for (const char* message : {"Skipping unrecognized meta-data block with type 32",
                              "Skipping unrecognized file block with type 1",
                              "Unsupported function vkCmdDebugMarkerBeginEXT was called",
                              "The replay device differs from the original capture device"}) {
    EXPECT_EQ(loss_in("WARNING", message), "");
  }
}

}  // namespace
}  // namespace tilecast::gfxr
