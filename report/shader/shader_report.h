// One shader on one GPU or on several, for people and for programs.
#pragma once

#include <span>
#include <string>

#include "report/output/page.h"
#include "report/shader/shader_analysis.h"

namespace tilecast::report {

std::string shader_text(const ShaderSubject& subject, std::span<const ShaderAnalysis> analyses,
                        Style style);

// The first GPU stands at the top level. With several, "gpus" lists them all.
std::string shader_json(const ShaderSubject& subject, std::span<const ShaderAnalysis> analyses);

}  // namespace tilecast::report
