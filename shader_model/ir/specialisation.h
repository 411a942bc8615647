#pragma once

#include <string_view>

#include "shader_model/ir/interface.h"

namespace tilecast::shader {

// "ID=VALUE", where the spelling gives the type: true, 3 or 3.0. Throws InputError.
SpecialisationValue parse_constant(std::string_view text);

}  // namespace tilecast::shader
