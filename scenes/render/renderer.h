#pragma once

#include <memory>

#include "device/vulkan/image.h"
#include "scenes/content/scene.h"
#include "scenes/options/render_options.h"

namespace tilecast::scenes {

class Recording;

// Draws one frame of a scene. Its three arguments must outlive it.
class Renderer {
 public:
  // Uploads the scene, records the frame, and leaves in the targets what the options say that the
  // previous frame left. All that ends in a frame marker, so the first draw() is frame 2.
  Renderer(const device::Device& device, const Scene& scene, const RenderOptions& options);
  ~Renderer();

  // Runs the frame, waits for it and marks its end.
  void draw();

  Bitmap picture() const;

 private:
  std::unique_ptr<Recording> recording_;
  const device::Image* output_ = nullptr;
};

}  // namespace tilecast::scenes
