#pragma once

#include <functional>
#include <memory>

#include "report/study/pictures.h"

namespace tilecast::gui {

// get() is its ImTextureID.
using Texture = std::shared_ptr<void>;

// Makes a picture drawable. Magnified, its pixels keep their edges.
using UploadTexture = std::function<Texture(const report::Picture&)>;

}  // namespace tilecast::gui
