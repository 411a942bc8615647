#include "scenes/render/renderer.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "base/error.h"
#include "scenes/bundled/bundled.h"
#include "scenes/bundled/procedural/shapes.h"
#include "scenes/bundled/procedural/textures.h"
#include "tests/support/lavapipe.h"

namespace tilecast::scenes {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// Words such as "--msaa=4 --bloom".
RenderOptions options_from(const std::string& words) {
  RenderOptions options{.width = 96, .height = 64, .shadow_size = 256};
  const std::vector<RenderOption> table = render_option_table();
  std::istringstream stream(words);
  for (std::string word; stream >> word;) {
    const size_t equals = word.find('=');
    const auto option = std::ranges::find(table, word.substr(0, equals), &RenderOption::name);
    table.at(option - table.begin()).apply(options, word.substr(equals + 1));
  }
  return options;
}

Bitmap render(const Scene& scene, const std::string& words = "") {
  const RenderOptions options = options_from(words);
  Renderer renderer(lavapipe(), scene, options);
  renderer.draw();
  return renderer.picture();
}

// The share of the channels that differ by more than rounding would explain.
double differing_share(const Bitmap& a, const Bitmap& b) {
  size_t differing = 0;
  for (size_t i = 0; i < a.rgba.size(); ++i)
    differing += std::abs(a.rgba[i] - b.rgba[i]) > 8 ? 1 : 0;
  return static_cast<double>(differing) / static_cast<double>(a.rgba.size());
}

// Balls, of which one is out of view, on a floor that fills the picture, with smoke in front.
Scene still_life() {
  Scene scene{.camera = camera_looking_at({0, 5, 5}, vec3(0), 0.7F)};
  const uint32_t matte = add(scene.materials, {.color = {0.8F, 0.4F, 0.2F, 1}});
  Material smoke{.alpha = AlphaMode::kBlend, .shading = Shading::kUnlit};
  smoke.maps[kColorMap] = add(scene.textures, smoke_puff());
  scene.draws = {
      {"floor", add(scene.meshes, box({40, 0.01F, 40})), matte},
      {"balls",
       add(scene.meshes, sphere(3)),
       matte,
       {{placed({9, 1, 4})}, {placed({-1, 1, 0}), {0, 1, 1, 1}}, {placed({0.3F, 1.5F, -0.5F})}}},
      {"smoke", add(scene.meshes, square()), add(scene.materials, smoke), {{placed({1, 1, 2})}}}};
  return scene;
}

TEST(Renderer, EveryTechniqueDrawsTheSamePicture) {
  const Scene scene = still_life();
  const Bitmap forward = render(scene, "--shadows");
  for (const std::string words :
       {"--lighting=deferred --color-load=clear-command",
        "--lighting=deferred-passes --wide-gbuffer",
        "--depth-prepass --gpu-culling --barrier=all --undefined-layouts",
        "--order=back-to-front --depth-test=late --fp16 --previous-frame=moved"}) {
    EXPECT_LT(differing_share(forward, render(scene, "--shadows " + words)), 0.002) << words;
  }
}

TEST(Renderer, EffectsChangeOnlyPartOfThePicture) {
  const Scene scene = still_life();
  const Bitmap plain = render(scene);
  for (const char* words : {"--shadows", "--msaa=4", "--outline", "--depth-test=off"}) {
    const double share = differing_share(plain, render(scene, words));
    EXPECT_GT(share, 0.003) << words;
    EXPECT_LT(share, 0.2) << words;
  }
}

TEST(Renderer, BothWaysOfResolvingAgree) {
  const Scene scene = still_life();
  EXPECT_LT(differing_share(render(scene, "--msaa=4 --outline"),
                            render(scene, "--msaa=4 --outline --resolve=separate")),
            0.002);
}

TEST(Renderer, SkinningMovesAMeshAsItsTransformWould) {
  Scene moved = still_life();
  Scene skinned = moved;
  const mat4 pose = placed({1, 0.5F, 0}, 0.5F);
  for (Instance& ball : moved.draws[1].instances) ball.transform *= pose;
  skinned.joints = {mat4(1), mat4(1), pose};
  skinned.draws[1].first_joint = 1;
  Mesh& ball = skinned.meshes[skinned.draws[1].mesh];
  ball.skins.assign(ball.vertices.size(), {{0, 1, 0, 0}, {0, 1, 0, 0}});
  EXPECT_LT(differing_share(render(moved), render(skinned)), 0.002);
}

TEST(Renderer, BloomSpreadsLightBeyondWhatGlows) {
  Scene scene{.camera = camera_looking_at({0, 0, 9}, vec3(0), 0.7F)};
  scene.draws = {
      {"lamp", add(scene.meshes, square()), add(scene.materials, {.emissive = vec3(12)})}};
  const auto beside_lamp = [](const Bitmap& picture) { return picture.rgba[(32 * 96 + 62) * 4]; };
  EXPECT_GT(beside_lamp(render(scene, "--bloom")), beside_lamp(render(scene)) + 100);
}

TEST(Renderer, AnEmptySceneIsOneColour) {
  const std::vector<uint8_t> rgba = render({}, "--shadows --gpu-culling --size=3x1").rgba;
  EXPECT_THAT(std::span(rgba).first(8), ::testing::ElementsAreArray(rgba.begin() + 4, rgba.end()));
}

TEST(RenderOptions, BadValuesAndCombinationsAreNamed) {
  const std::vector<std::pair<const char*, const char*>> mistakes = {
      {"--size=640", "WIDTHxHEIGHT"},       {"--size=0x4", "WIDTHxHEIGHT"},
      {"--size=4x4x4", "WIDTHxHEIGHT"},     {"--detail=-1", "from 1 to 20"},
      {"--order=random", "front-to-back|"}, {"--msaa=3", "1, 2, 4"},
      {"--msaa=16", "no 16x MSAA"},         {"--msaa=4 --lighting=deferred", "has no MSAA"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT([&] { render({}, mistake.first); },
                ThrowsMessage<InputError>(HasSubstr(mistake.second)));
  }
}

TEST(BundledScenes, TheDenseOneHasItsPublishedSize) {
  const Scene scene = generate_scene(SceneKind::kDense, {});
  ASSERT_EQ(scene.draws.size(), 1U);
  EXPECT_NEAR(scene.draws[0].instances.size() * triangles_of(scene.meshes[0]).size(), 4.7e6,
              0.05e6);
}

}  // namespace
}  // namespace tilecast::scenes
