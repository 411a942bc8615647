#include <array>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "scenes/bundled/game/parts.h"

namespace tilecast::scenes {
namespace {

constexpr vec3 kBarkColor(0.10F, 0.06F, 0.035F);

// One unit high: tiers of drooping boughs on a trunk.
Mesh pine(uint32_t tiers, uint32_t boughs) {
  Mesh tree;
  append(tree, lathe({{0.028F, -0.05F}, {0.015F, 0.4F}}, 5), mat4(1), kBarkColor);
  for (uint32_t tier = 0; tier < tiers; ++tier) {
    const float up = static_cast<float>(tier) / static_cast<float>(tiers);
    const float base = 0.14F + 0.80F * up;
    const float top = std::min(base + 1.9F / static_cast<float>(tiers), 1.03F);
    Mesh skirt = grid(boughs * 2, 1, [&](vec2 at) {
      const int32_t corner = std::lround(at.x * static_cast<float>(boughs * 2)) % (boughs * 2);
      const float tip = corner % 2 == 0 ? 0.85F + 0.3F * hash_to_unit(corner, tier) : 0.58F;
      const float angle = at.x * kTurn + static_cast<float>(tier);
      const float radius = (0.27F - 0.22F * up) * tip * (1 - at.y);
      const float y = glm::mix(base - 0.07F * (tip - 0.58F), top, at.y);
      const vec3 green =
          glm::mix(vec3(0.006F, 0.025F, 0.014F), vec3(0.06F, 0.17F, 0.04F), tip * tip * (1 - at.y));
      return Vertex{.position = {radius * std::sin(angle), y, radius * std::cos(angle)},
                    .color = {green, 1}};
    });
    smooth_normals(skirt);
    append(tree, skirt);
  }
  return finished(tree);
}

Texture leaf_cluster() {
  std::vector<mat4> leaf_from_uv;
  Random random(4);
  for (int i = 0; i < 34; ++i) {
    const float angle = random.between(0, kTurn);
    const vec3 center =
        vec3(std::cos(angle), std::sin(angle), 0) * (0.38F * std::sqrt(random.between(0, 1))) +
        0.5F;
    const mat4 turned =
        glm::rotate(glm::translate(mat4(1), center), angle + random.between(-1, 1), {0, 0, 1});
    leaf_from_uv.push_back(glm::inverse(glm::scale(turned, {0.095F, 0.048F, 1})));
  }
  return paint("leaves", 128, [&](vec2 uv) {
    for (size_t i = 0; i < leaf_from_uv.size(); ++i) {
      const vec2 at = leaf_from_uv[i] * vec4(uv, 0, 1);
      if (std::abs(at.y) < 1 - at.x * at.x)
        return vec4(vec3(0.72F + 0.28F * hash_to_unit(i, 0)), 1);
    }
    return vec4(0.8F, 0.8F, 0.8F, 0);
  });
}

struct Broadleaf {
  Mesh wood;
  Mesh leaves;
};

// One unit high: clumps of leaf cards, shaded as if they were round, at the ends of branches.
Broadleaf broadleaf(uint32_t cards_per_clump, float card_size) {
  Broadleaf tree;
  append(tree.wood, lathe({{0.06F, -0.05F}, {0.036F, 0.06F}, {0.028F, 0.3F}, {0.012F, 0.7F}}, 8),
         mat4(1), kBarkColor);
  Random random(5);
  constexpr vec3 kCrown(0, 0.66F, 0);
  constexpr vec3 kFork(0, 0.28F, 0);
  for (int clump = 0; clump < 12; ++clump) {
    const vec3 center = kCrown + random.direction() * vec3(0.27F, 0.22F, 0.27F);
    const vec3 reach = center - kFork;
    const mat4 along = glm::rotate(placed(kFork), std::acos(glm::normalize(reach).y),
                                   glm::cross({0, 1, 0}, reach));
    append(tree.wood, lathe({{0.016F, 0}, {0.004F, glm::length(reach)}}, 4), along, kBarkColor);
    Random scatter(clump);
    for (uint32_t i = 0; i < cards_per_clump; ++i) {
      const vec3 outward = scatter.direction();
      const vec3 position = center + outward * scatter.between(0.05F, 0.15F);
      const mat4 facing = glm::inverse(glm::lookAt(
          position, position - outward - scatter.direction() * 0.7F, scatter.direction()));
      Mesh card;
      append(card, square(), glm::scale(facing, vec3(card_size)));
      for (Vertex& vertex : card.vertices) {
        vertex.normal =
            glm::normalize(vertex.position * 2.0F - center - kCrown + vec3(0, 0.12F, 0));
        const float exposure = glm::smoothstep(
            0.1F, 0.45F, glm::distance(vertex.position, kCrown - vec3(0, 0.08F, 0)));
        vertex.color = vec4(vec3(0.3F + 0.7F * exposure), 1);
      }
      append(tree.leaves, card);
    }
  }
  return {finished(tree.wood), finished(tree.leaves)};
}

Mesh boulder() {
  Mesh rock = sphere(5);
  Random random(6);
  for (int cut = 0; cut < 22; ++cut) {
    const vec3 normal = random.direction();
    const float depth = random.between(0.55F, 0.85F);
    for (Vertex& vertex : rock.vertices) {
      vertex.position -= normal * std::max(glm::dot(vertex.position, normal) - depth, 0.0F);
    }
  }
  smooth_normals(rock);
  for (Vertex& vertex : rock.vertices) {
    const float moss = glm::smoothstep(0.75F, 1.0F, vertex.normal.y);
    vertex.color = {glm::mix(vec3(0.27F, 0.25F, 0.24F), vec3(0.17F, 0.22F, 0.07F), moss), 1};
  }
  return finished(rock);
}

// Blades lit like the ground below them, with their backs as separate triangles.
Mesh grass_tuft() {
  Mesh tuft;
  Random random(7);
  for (int blade = 0; blade < 9; ++blade) {
    const vec3 root = random.within({-0.22F, 0, -0.22F}, {0.22F, 0, 0.22F});
    const vec3 tip = root * 1.5F + random.within({-0.1F, 0.2F, -0.1F}, {0.1F, 0.46F, 0.1F});
    const vec3 across = glm::normalize(random.direction() * vec3(1, 0, 1)) * 0.022F;
    const vec4 dark(0.05F, 0.13F, 0.015F, 1);
    const uint32_t first = add(tuft.vertices, {.position = root - across, .color = dark});
    tuft.vertices.push_back({.position = root + across, .color = dark});
    tuft.vertices.push_back({.position = tip, .color = {0.36F, 0.48F, 0.06F, 1}});
    tuft.indices.insert(tuft.indices.end(),
                        {first, first + 1, first + 2, first, first + 2, first + 1});
  }
  return finished(tuft);
}

bool is_built_on(vec2 place) {
  // The slope below the castle is kept clear, so that its walls show.
  return glm::length((place - kCastlePlace - vec2(-2, 7)) / vec2(16, 24)) < 1 ||
         glm::length((place - kVillagePlace) / vec2(27, 11)) < 1;
}

// A place in the camera's field of view, at a distance in this range.
vec2 place_in_view(Random& random, float nearest, float farthest) {
  const float angle = random.between(-0.66F, 0.66F);
  const float distance = std::sqrt(random.between(nearest * nearest, farthest * farthest));
  return kViewpoint + vec2(std::sin(angle), -std::cos(angle)) * distance;
}

struct Scatter {
  uint32_t count;
  vec2 distances;
  vec2 heights;  // of the ground
  vec2 sizes;
};

std::vector<Instance> scatter(uint32_t seed, const Scatter& where) {
  Random random(seed);
  std::vector<Instance> instances;
  while (instances.size() < where.count) {
    const vec2 place = place_in_view(random, where.distances.x, where.distances.y);
    const vec3 position = on_ground(place);
    if (position.y < where.heights.x || position.y > where.heights.y || is_built_on(place) ||
        path_share(place) > random.between(0.1F, 0.8F)) {
      continue;
    }
    const float yaw = random.between(0, kTurn);
    const float size = random.between(where.sizes.x, where.sizes.y);
    instances.push_back({placed(position, yaw, vec3(size)),
                         {random.within({0.7F, 0.8F, 0.7F}, {1.3F, 1.1F, 1.1F}), 1}});
  }
  return instances;
}

void add_each(Scene& scene, const Draw& model, const std::vector<Instance>& instances) {
  for (size_t i = 0; i < instances.size(); ++i) {
    Draw& draw = scene.draws.emplace_back(model);
    draw.name += " " + std::to_string(i);
    draw.instances = {instances[i]};
  }
}

// Too small or too far away to cast a shadow or be reflected.
void add_instanced(Scene& scene, Draw draw) {
  draw.casts_shadow = draw.reflected = false;
  scene.draws.push_back(std::move(draw));
}

void add_broadleaves(Scene& scene, uint32_t wood, uint32_t detail) {
  Material leaves{
      .name = "leaves", .roughness = 1, .alpha = AlphaMode::kMask, .alpha_cutoff = 0.4F};
  leaves.maps[kColorMap] = add(scene.textures, leaf_cluster());
  const uint32_t foliage = add(scene.materials, leaves);
  const auto plant = [&](const std::string& name, const Broadleaf& tree,
                         std::vector<Instance> instances) {
    add_each(scene, {name + " trunk", add(scene.meshes, tree.wood), wood}, instances);
    constexpr std::array<vec4, 4> kAutumn = {{{0.85F, 0.24F, 0.02F, 1},
                                              {0.85F, 0.52F, 0.04F, 1},
                                              {0.62F, 0.07F, 0.03F, 1},
                                              {0.30F, 0.42F, 0.04F, 1}}};
    for (size_t i = 0; i < instances.size(); ++i) instances[i].tint = kAutumn[i % kAutumn.size()];
    add_each(scene, {name + " leaves", add(scene.meshes, tree.leaves), foliage}, instances);
  };
  plant("maple", broadleaf(20, 0.12F), scatter(8, {30 + 6 * detail, {52, 110}, {0.6F, 9}, {5, 8}}));
  plant("old maple", broadleaf(90, 0.06F),
        {{placed(on_ground({-13.6F, 12.0F}), 2, vec3(6.5F))},
         {placed(on_ground({14.6F, 11.5F}), 3, vec3(6.0F))}});
}

void add_meadow(Scene& scene, uint32_t plain, uint32_t detail) {
  const uint32_t tuft = add(scene.meshes, grass_tuft());
  add_instanced(scene, {"near grass", tuft, plain,
                        scatter(9, {1000 * detail, {5, 12}, {0.5F, 9}, {0.6F, 1.2F}})});
  add_instanced(scene, {"far grass", tuft, plain,
                        scatter(10, {1100 * detail, {12, 24}, {0.4F, 9}, {0.8F, 1.4F}})});

  Mesh flower;
  append(flower, lathe({{0.006F, 0}, {0.006F, 0.42F}}, 3), mat4(1), vec3(0.05F, 0.2F, 0.02F));
  append(flower, lathe({{0, 0.40F}, {0.04F, 0.44F}, {0, 0.46F}}, 6));
  std::vector<Instance> flowers = scatter(11, {260, {5, 18}, {0.6F, 9}, {0.7F, 1.15F}});
  constexpr std::array<vec4, 3> kPetals = {
      {{0.9F, 0.9F, 0.85F, 1}, {0.95F, 0.6F, 0.04F, 1}, {0.45F, 0.2F, 0.9F, 1}}};
  for (size_t i = 0; i < flowers.size(); ++i) flowers[i].tint = kPetals[i % kPetals.size()];
  add_instanced(scene, {"flowers", add(scene.meshes, finished(flower)), plain, flowers});
}

}  // namespace

void add_nature(Scene& scene, uint32_t detail) {
  const uint32_t plain = add(scene.materials, {.name = "plants", .roughness = 1});
  add_each(scene, {"pine", add(scene.meshes, pine(8, 9 + 3 * detail)), plain},
           scatter(12, {110 * detail, {62, 135}, {2.2F, 11}, {6, 11}}));
  add_instanced(scene, {"forest", add(scene.meshes, pine(4, 5)), plain,
                        scatter(13, {900 * detail, {135, 360}, {1, 48}, {8, 14}})});
  add_broadleaves(scene, plain, detail);

  Material rock = relief_material(scene, "rock", 128, gravel);
  const Draw stone{"rock", add(scene.meshes, boulder()), add(scene.materials, rock)};
  add_each(scene, stone, scatter(14, {36 * detail, {18, 80}, {-0.5F, 0.5F}, {0.4F, 1.6F}}));
  add_each(scene, stone, scatter(15, {7, {8, 17}, {0.5F, 9}, {0.4F, 0.95F}}));
  add_meadow(scene, plain, detail);
}

}  // namespace tilecast::scenes
