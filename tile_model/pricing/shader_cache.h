// Lowered shaders and their mean warps, for the cores that share one set of rules.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>

#include "shader_model/cost/timing.h"

namespace tilecast {

// One variant of a shader as one draw or dispatch ran it.
struct ShaderUse {
  const std::shared_ptr<const shader::Module>& module;
  const std::shared_ptr<const shader::Module>& consumer;  // the fragment shader after it, or null
  const std::shared_ptr<const shader::ShaderProfile>& profile;
  shader::VariantKind kind;
  uint32_t colour_targets;
  std::span<const float> stored_shares;
};

struct SummarisedShader {
  const shader::Variant* variant = nullptr;
  shader::WarpSummary summary;
};

// Entries stay where they are for as long as the cache lives.
class ShaderCache {
 public:
  explicit ShaderCache(const CoreRules& rules) : rules_(rules) {}

  const CoreRules& rules() const { return rules_; }
  size_t size() const;

  const shader::Variant& variant(const ShaderUse& use);
  const SummarisedShader& summarised(const ShaderUse& use);

 private:
  using Identity = std::array<uint64_t, 4>;
  struct IdentityHash {
    size_t operator()(const Identity& identity) const noexcept;
  };
  // Owning what an Identity points to keeps its address from being used again.
  struct VariantEntry {
    shader::Variant variant;
    std::array<std::shared_ptr<const shader::Module>, 2> modules;
  };
  struct SummaryEntry {
    SummarisedShader shader;
    std::shared_ptr<const shader::ShaderProfile> profile;
  };

  // Makes a missing entry outside the lock, so that threads lower different shaders at once.
  template <class Map, class Make>
  const typename Map::mapped_type& find_or_make(Map& map, const Identity& identity, Make make);

  CoreRules rules_;
  mutable std::mutex mutex_;
  std::unordered_map<Identity, VariantEntry, IdentityHash> variants_;
  std::unordered_map<Identity, SummaryEntry, IdentityHash> summaries_;
};

}  // namespace tilecast
