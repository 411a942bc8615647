// Every value of a Gpu by name, the shader core's included.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "gpu/gpu.h"
#include "gpu/key.h"

namespace tilecast {

using KeyId = uint32_t;  // an index into gpu_keys()

std::span<const KeyInfo> gpu_keys();

// In any letter case. Throws InputError that names the nearest key.
KeyId find_key(std::string_view name);

double get_value(const Gpu& gpu, KeyId key);

// Throws InputError for a value that is out of the key's bounds or not whole where it must be.
void set_value(Gpu& gpu, KeyId key, double value, Origin origin = {Evidence::kUser});

// A number, true or false, or the name of a choice. Throws InputError as set_value does.
double parse_value(KeyId key, std::string_view text);
std::string format_value(KeyId key, double value);

// Applies "KEY=VALUE", as given to --set.
void apply_setting(Gpu& gpu, std::string_view setting);

// False if the GPU's policies never read the key, such as bin sizes where there are no bins.
bool key_is_used(const Gpu& gpu, KeyId key);

// Of the values that the GPU uses.
double share_with_evidence(const Gpu& gpu, Evidence evidence);

std::string_view evidence_name(Evidence evidence);

}  // namespace tilecast
