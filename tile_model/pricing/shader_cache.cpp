#include "tile_model/pricing/shader_cache.h"

#include <bit>

namespace tilecast {
namespace {

constexpr uint64_t mix(uint64_t hash, uint64_t value) {
  constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  return (std::rotl(hash, 23) ^ value) * kGoldenRatio;
}

uint64_t address_of(const void* object) { return reinterpret_cast<uintptr_t>(object); }

// A summary also depends on how well the images that it samples are compressed.
uint64_t hash_options_and_shares(const ShaderUse& use) {
  uint64_t hash = mix(static_cast<uint64_t>(use.kind), use.colour_targets);
  if (!use.profile) return hash;
  for (const shader::TextureProfile& texture : use.profile->textures) {
    if (texture.image >= use.stored_shares.size()) continue;
    hash = mix(hash, std::bit_cast<uint32_t>(use.stored_shares[texture.image]));
  }
  return hash;
}

}  // namespace

size_t ShaderCache::IdentityHash::operator()(const Identity& identity) const noexcept {
  uint64_t hash = 0;
  for (const uint64_t part : identity) hash = mix(hash, part);
  return hash;
}

template <class Map, class Make>
const typename Map::mapped_type& ShaderCache::find_or_make(Map& map, const Identity& identity,
                                                           Make make) {
  std::unique_lock lock(mutex_);
  if (const auto found = map.find(identity); found != map.end()) return found->second;
  lock.unlock();
  typename Map::mapped_type made = make();
  lock.lock();
  return map.try_emplace(identity, std::move(made)).first->second;
}

size_t ShaderCache::size() const {
  const std::scoped_lock lock(mutex_);
  return summaries_.size();
}

const shader::Variant& ShaderCache::variant(const ShaderUse& use) {
  const Identity identity = {address_of(use.module.get()), address_of(use.consumer.get()),
                             static_cast<uint64_t>(use.kind), use.colour_targets};
  const auto make = [&] {
    const shader::LoweringOptions options = {
        .consumer = use.consumer ? &shader::interface_of(*use.consumer) : nullptr,
        .colour_targets = use.colour_targets};
    return VariantEntry{shader::lower(*use.module, use.kind, rules_, options),
                        {use.module, use.consumer}};
  };
  return find_or_make(variants_, identity, make).variant;
}

const SummarisedShader& ShaderCache::summarised(const ShaderUse& use) {
  const Identity identity = {address_of(use.module.get()), address_of(use.consumer.get()),
                             address_of(use.profile.get()), hash_options_and_shares(use)};
  const auto make = [&] {
    const shader::Variant& lowered = variant(use);
    const shader::RunFacts facts = {use.profile.get(), use.stored_shares};
    return SummaryEntry{{&lowered, shader::summarise(lowered, rules_, facts)}, use.profile};
  };
  return find_or_make(summaries_, identity, make).shader;
}

}  // namespace tilecast
