#include "shader_model/ir/evaluate.h"

#include <gtest/gtest.h>

#include <cmath>

namespace tilecast::shader {
namespace {

TEST(Halves, EveryOneSurvivesARoundTripAndTiesGoToEven) {
  constexpr uint32_t kInfinity = 0x7C00;
  EXPECT_EQ(decode_half(0x3C00), 1);
  EXPECT_EQ(decode_half(0x8001), -0x1p-24F);
  EXPECT_EQ(encode_half(65520), kInfinity);
  EXPECT_TRUE(std::isnan(decode_half(encode_half(NAN))));
  for (uint32_t bits = 0; bits + 1 < kInfinity; ++bits) {
    ASSERT_EQ(encode_half(decode_half(bits)), bits);
    ASSERT_EQ(encode_half((decode_half(bits) + decode_half(bits + 1)) / 2), bits + bits % 2);
  }
}

TEST(Evaluate, DivisionNeverTraps) {
  constexpr uint32_t kLowest = 0x80000000;
  EXPECT_EQ(evaluate(Op::kSDiv, Type::kInt32, kLowest, -1U, 0), kLowest);
  EXPECT_EQ(evaluate(Op::kUDiv, Type::kInt32, 1, 0, 0), UINT32_MAX);
  EXPECT_EQ(evaluate(WideOp::kSDiv, {0, kLowest, -1U, -1U})[1], kLowest);
}

}  // namespace
}  // namespace tilecast::shader
