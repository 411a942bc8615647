#include "scenes/bundled/game/game.h"

#include "scenes/bundled/game/parts.h"

namespace tilecast::scenes {

Scene game_scene(uint32_t detail) {
  Scene scene;
  scene.camera = camera_looking_at(on_ground(kViewpoint) + vec3(0, 2.5F, 0), {0, 2.6F, -60}, 0.8F);
  scene.camera.near_distance = 0.5F;
  scene.camera.far_distance = 1500;
  scene.shadowed_region = Sphere{{0, 5, -32}, 76};

  Texture clouds =
      paint("clouds", 512, [](vec2 uv) { return vec4(fractal_noise(uv * 7.0F, 6, 7, 11)); });
  clouds.srgb = false;
  scene.environment = {.to_sun = {-0.84F, 0.40F, 0.26F},
                       .sun_color = {3.6F, 2.45F, 1.35F},
                       .zenith = {0.09F, 0.22F, 0.56F},
                       .horizon = {0.98F, 0.62F, 0.46F},
                       .ground = {0.13F, 0.12F, 0.08F},
                       .fog_per_metre = 0.0013F,
                       .clouds = add(scene.textures, std::move(clouds))};
  add_land_and_lake(scene);
  add_buildings(scene);
  add_nature(scene, detail);
  add_hero(scene);
  add_hud(scene);
  return scene;
}

}  // namespace tilecast::scenes
