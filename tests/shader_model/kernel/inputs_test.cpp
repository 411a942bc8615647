#include <gmock/gmock.h>

#include <cmath>

#include "base/error.h"
#include "device/vulkan/buffer.h"
#include "shader_model/kernel/expression/expression.h"
#include "shader_model/kernel/launch/launch.h"

namespace tilecast::kernel {
namespace {

using testing::ElementsAre;

template <class Value>
std::vector<Value> generated(std::string_view text) {
  BufferData data(parse_contents(text), 0, 1);
  return device::values_of<Value>(data.read(0, data.size()));
}

TEST(BufferContents, PatternsHaveTheirValues) {
  EXPECT_THAT(generated<float>("ramp:1,0.5,count=3"), ElementsAre(1, 1.5, 2));
  EXPECT_THAT(generated<int16_t>("Constant: -2, count=2, type=i16"), ElementsAre(-2, -2));
  const std::vector<uint8_t> dice = generated<uint8_t>("uniform:1,6,count=60000,type=u8");
  for (int face = 1; face <= 6; ++face) EXPECT_NEAR(std::ranges::count(dice, face), 10000, 400);
  const std::vector<float> bell = generated<float>("normal:10,2,count=100000");
  EXPECT_NEAR(std::ranges::count_if(bell, [](float value) { return std::abs(value - 10) < 2; }),
              68269, 600);
}

TEST(BufferContents, BadDescriptionsAreRefused) {
  for (const char* text : {"0", "a=constant:1", "0=uniform:1", "0=normal:0,x",
                           "0=constant:1,type=f64", "0=constant:1,count=0", "0=no-such-file"}) {
    Launch launch;
    EXPECT_THROW(add_buffer(launch, text), InputError) << text;
  }
  EXPECT_THROW(generated<float>("constant:1,count=4000000000"), InputError);
}

TEST(Expressions, FollowPrecedenceAndRefuseTheRest) {
  EXPECT_THAT(evaluate_list("1 + 2 * -n, max(7 % 4, 2) / 2, 8 - 2 - 1, 1e3", {{"n", 3}}),
              ElementsAre(-5, 1.5, 5, 1000));
  for (const char* text : {"", "1 +", "m", "1 / 0", "2 3", "n[0]", "1x"}) {
    EXPECT_THROW(evaluate(text, {{"n", 3}}), InputError) << text;
  }
  EXPECT_THAT(round_up_groups({1080 / 16.0, 2}), ElementsAre(68, 2, 1));
  EXPECT_THROW(round_up_groups({0}), InputError);
}

}  // namespace
}  // namespace tilecast::kernel
