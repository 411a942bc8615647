#include "formats/vertex_fetch.h"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <limits>
#include <vector>

namespace tilecast {
namespace {

using testing::ElementsAre;

template <class T>
std::array<float, 4> fetch_one(VkFormat format, const std::vector<T>& data, uint32_t element = 0) {
  std::array<float, 4> value{};
  fetch_attribute({std::as_bytes(std::span(data)), format, format_info(format).block_bytes},
                  {&element, 1}, {value.data(), &value[1], &value[2], &value[3]});
  return value;
}

TEST(VertexFetch, FollowsStrideOffsetAndIndices) {
  std::vector<float> data(1500);
  for (size_t i = 0; i < data.size(); ++i) data[i] = static_cast<float>(i);
  std::vector<uint32_t> elements(131);
  for (size_t i = 0; i < elements.size(); ++i) elements[i] = i * 7 % 300;
  std::vector<float> z(elements.size());
  fetch_attribute({std::as_bytes(std::span(data)), VK_FORMAT_R32G32B32_SFLOAT, 20, 8}, elements,
                  {nullptr, nullptr, z.data(), nullptr});
  for (size_t i = 0; i < elements.size(); ++i) EXPECT_EQ(z[i], elements[i] * 5 + 4);
}

TEST(VertexFetch, ConvertsEachNumericKind) {
  EXPECT_THAT(fetch_one<uint8_t>(VK_FORMAT_B8G8R8_UNORM, {255, 0, 0}), ElementsAre(0, 0, 1, 1));
  EXPECT_THAT(fetch_one<uint16_t>(VK_FORMAT_R16_UNORM, {0, 0, 65535}, 2), ElementsAre(1, 0, 0, 1));
  EXPECT_THAT(fetch_one<int8_t>(VK_FORMAT_R8G8_SNORM, {-128, 127}), ElementsAre(-1, 1, 0, 1));
  EXPECT_THAT(fetch_one<uint32_t>(VK_FORMAT_A2B10G10R10_SSCALED_PACK32, {0x800017FF}),
              ElementsAre(-1, 5, 0, -2));
  EXPECT_THAT(fetch_one<uint16_t>(VK_FORMAT_R16G16B16_SFLOAT, {0xC100, 0x0001, 0x7C00}),
              ElementsAre(-2.5, 0x1p-24, std::numeric_limits<float>::infinity(), 1));
  EXPECT_THAT(fetch_one<double>(VK_FORMAT_R64G64_SFLOAT, {0.5, -3}), ElementsAre(0.5, -3, 0, 1));
  EXPECT_THAT((std::bit_cast<std::array<int32_t, 4>>(fetch_one<int16_t>(VK_FORMAT_R16_SINT, {-7}))),
              ElementsAre(-7, 0, 0, 1));
}

TEST(VertexFetch, ElementsOutsideReadAsZero) {
  const std::vector<float> data{1, 2, 3};
  EXPECT_THAT(fetch_one(VK_FORMAT_R32G32_SFLOAT, data, 1), ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(fetch_one(VK_FORMAT_R32G32_SFLOAT, data, 0x20000000), ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(fetch_one(VK_FORMAT_R32G32B32A32_SFLOAT, data), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(fetch_one(VK_FORMAT_UNDEFINED, data), ElementsAre(0, 0, 0, 1));
}

}  // namespace
}  // namespace tilecast
