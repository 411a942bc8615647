// Builds small frames in memory: one pass into a colour and a depth-stencil target.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "frontend/analysis/analyse.h"

namespace tilecast::frontend_test {

// Clip coordinates.
using Vertex = std::array<float, 4>;

class FrameBuilder {
 public:
  FrameBuilder(uint32_t width_px, uint32_t height_px, uint32_t samples = 1);

  // The vertex that lands on a point of the screen.
  Vertex at(float x_px, float y_px, float depth = 0.5F, float w = 1) const;
  std::vector<Vertex> rectangle(float left_px, float top_px, float right_px, float bottom_px,
                                float depth = 0.5F) const;
  std::vector<Vertex> full_screen(float depth = 0.5F) const;

  // The body of main(), which may read `uv` (the position, from 0 to 1), `image` and the push
  // constant `mode`, and write `colour`.
  ShaderId fragment_shader(std::string_view body);

  // Draws with `state` as it is now.
  Draw& draw(std::span<const Vertex> vertices, std::span<const uint16_t> indices = {});

  // Continues in a new pass that loads what the last one left.
  void next_pass();

  template <typename Value>
  BlobId add_blob(const std::vector<Value>& values) {
    return blobs_->add(std::as_bytes(std::span(values)));
  }

  // The draws of all passes, analysed.
  std::vector<DrawWork> analyse_draws() const;

  Frame frame;
  DrawState state;

 private:
  std::shared_ptr<MemoryBlobs> blobs_ = std::make_shared<MemoryBlobs>();
  VkExtent2D extent_;
};

}  // namespace tilecast::frontend_test
