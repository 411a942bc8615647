// A shader as a core's compiler would leave it.
#pragma once

#include <cstdint>
#include <memory>

#include "gpu/core/shader_core.h"
#include "shader_model/ir/interface.h"

namespace tilecast::shader {

enum class VariantKind : uint8_t {
  kMain,      // the whole shader
  kPosition,  // of a vertex shader, what places the vertex
  kVarying,   // of a vertex shader, what feeds the fragment shader
};

struct LoweringOptions {
  // Computes all that is not a position or a texture coordinate in 16 bits.
  bool force_half_precision = false;
  // The fragment shader that follows. Varyings that it does not read are removed, and those that
  // it reads at low precision are stored in 16 bits. Null keeps all as they are declared.
  const Interface* consumer = nullptr;
  // A fragment shader's outputs at this location or later have no attachment, and are removed.
  uint32_t colour_targets = UINT32_MAX;
};

struct MachineCode;

// Cheap to copy, and it does not refer to the Module.
struct Variant {
  VariantKind kind = VariantKind::kMain;
  uint32_t registers = 0;  // 32 bits each, for one thread
  uint32_t uniform_registers = 0;
  uint32_t spill_bytes = 0;   // of one thread
  uint32_t output_bytes = 0;  // that a vertex shader stores for one vertex
  uint32_t warp_width = 0;
  uint32_t resident_warps = 0;  // in one core, as registers and workgroups allow
  float occupancy = 0;          // resident warps over the core's most
  float half_share = 0;         // of its floating-point arithmetic
  std::shared_ptr<const MachineCode> code;
};

Variant lower(const Module& module, VariantKind kind, const CoreRules& rules,
              const LoweringOptions& options = {});

}  // namespace tilecast::shader
