#include "formats/compressed/astc.h"

#include <astcenc.h>

#include <map>
#include <memory>
#include <stdexcept>
#include <string>

#include "formats/format.h"

namespace tilecast {
namespace {

void check_astcenc(astcenc_error status) {
  if (status != ASTCENC_SUCCESS) {
    throw std::runtime_error(std::string("astcenc: ") + astcenc_get_error_string(status));
  }
}

astcenc_context* make_astc_context(const FormatInfo& info) {
  const astcenc_profile linear =
      info.kind == NumericKind::kSfloat ? ASTCENC_PRF_HDR : ASTCENC_PRF_LDR;
  astcenc_config config{};
  check_astcenc(astcenc_config_init(info.srgb ? ASTCENC_PRF_LDR_SRGB : linear, info.block_width,
                                    info.block_height, 1, ASTCENC_PRE_FASTEST,
                                    ASTCENC_FLG_DECOMPRESS_ONLY, &config));
  astcenc_context* context = nullptr;
  check_astcenc(astcenc_context_alloc(&config, 1, &context));
  return context;
}

struct FreeAstcContext {
  void operator()(astcenc_context* context) const { astcenc_context_free(context); }
};

}  // namespace

void decode_astc(const Pixels& source, std::byte* texels) {
  // A context takes milliseconds to make, so each thread keeps those that it has used.
  thread_local std::map<VkFormat, std::unique_ptr<astcenc_context, FreeAstcContext>> contexts;
  const FormatInfo& info = format_info(source.format);
  auto& context = contexts[source.format];
  if (!context) context.reset(make_astc_context(info));

  void* slice = texels;
  astcenc_image image{source.width, source.height, 1,
                      info.kind == NumericKind::kSfloat ? ASTCENC_TYPE_F16 : ASTCENC_TYPE_U8,
                      &slice};
  const astcenc_swizzle swizzle{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
  check_astcenc(astcenc_decompress_image(context.get(),
                                         reinterpret_cast<const uint8_t*>(source.bytes.data()),
                                         source.bytes.size(), &image, &swizzle, 0));
}

}  // namespace tilecast
