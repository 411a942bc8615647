#pragma once

#include <gmock/gmock.h>

#include "gpu/presets.h"
#include "gui/model/session.h"
#include "tests/gui/support/small_capture.h"

namespace tilecast::gui_test {

inline const SmallCapture& small_capture() {
  static const SmallCapture capture;
  return capture;
}

// A session with the small capture open.
class Opened : public testing::Test {
 protected:
  void SetUp() override {
    session.open(small_capture().path);
    settle();
    ASSERT_TRUE(session.snapshot()) << session.error();
  }

  void settle() { session.jobs().finish_all(); }
  const gui::Snapshot& now() const { return *session.snapshot(); }

  gui::Session session{load_gpu(kDefaultGpu), {}, [] {}};
};

inline constexpr report::DrawRef kSky{2, 0};
inline constexpr report::DrawRef kRock{2, 1};
inline constexpr report::DrawRef kWater{2, 2};

}  // namespace tilecast::gui_test
