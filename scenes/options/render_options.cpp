#include "scenes/options/render_options.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <optional>

#include "base/error.h"
#include "base/text.h"

namespace tilecast::scenes {
namespace {

constexpr uint32_t kLargestSide = 8192;

std::optional<uint32_t> parse_within(std::string_view text, uint32_t least, uint32_t most) {
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool whole = error == std::errc{} && end == text.data() + text.size();
  return whole && number >= least && number <= most ? std::optional(number) : std::nullopt;
}

[[noreturn]] void refuse_value(const std::string& name, const std::string& wanted,
                               std::string_view value) {
  throw InputError(name + " takes " + wanted + ", not '" + std::string(value) + "'");
}

void apply_size(RenderOptions& options, std::string_view value) {
  const size_t cross = value.find_first_of("xX");
  const auto width = parse_within(value.substr(0, cross), 1, kLargestSide);
  const auto height = parse_within(value.substr(cross + 1), 1, kLargestSide);
  if (cross == std::string_view::npos || !width || !height) {
    refuse_value("--size", "WIDTHxHEIGHT, each from 1 to " + std::to_string(kLargestSide), value);
  }
  options.width = *width;
  options.height = *height;
}

class OptionTableBuilder {
 public:
  void flag(const std::string& name, bool RenderOptions::*member, const std::string& help) {
    for (const bool on : {true, false}) {
      table.push_back({(on ? "--" : "--no-") + name, "", on ? help : "Turn off --" + name,
                       [=](RenderOptions& options, std::string_view) { options.*member = on; }});
    }
  }

  void number(const std::string& name, uint32_t RenderOptions::*member, uint32_t least,
              uint32_t most, const std::string& help) {
    table.push_back({"--" + name, "N", help, [=](RenderOptions& options, std::string_view value) {
                       const auto parsed = parse_within(value, least, most);
                       if (!parsed) {
                         refuse_value("--" + name,
                                      "a whole number from " + std::to_string(least) + " to " +
                                          std::to_string(most),
                                      value);
                       }
                       options.*member = *parsed;
                     }});
  }

  // The words are in the order of the enum's values.
  template <typename Enum>
  void choice(const std::string& name, Enum RenderOptions::*member,
              const std::vector<std::string>& words, const std::string& help) {
    std::string listed;
    for (const std::string& word : words) listed += (listed.empty() ? "" : "|") + word;
    table.push_back(
        {"--" + name, listed, help, [=](RenderOptions& options, std::string_view value) {
           const auto found = std::ranges::find(words, lower_case(value));
           if (found == words.end()) refuse_value("--" + name, listed, value);
           options.*member = static_cast<Enum>(found - words.begin());
         }});
  }

  std::vector<RenderOption> table;
};

}  // namespace

std::vector<RenderOption> render_option_table() {
  using Options = RenderOptions;
  OptionTableBuilder add;
  add.table.push_back({"--size", "WxH", "The picture's size (default 1920x1080)", apply_size});
  add.choice("lighting", &Options::lighting, {"forward", "deferred", "deferred-passes"},
             "Forward, or deferred as two subpasses or as two render passes");
  add.flag("shadows", &Options::shadows, "Draw a shadow map for the sun");
  add.number("shadow-size", &Options::shadow_size, 16, kLargestSide, "The shadow map's side");
  add.flag("reflection", &Options::reflection, "Draw a mirrored view at half size, for water");
  add.number("msaa", &Options::msaa, 1, 16, "Samples for each pixel");
  add.flag("depth-prepass", &Options::depth_prepass, "Draw opaque depth before any colour");
  add.flag("bloom", &Options::bloom, "Light in HDR, then blur highlights and tone-map");
  add.flag("outline", &Options::outline, "Darken edges in a pass that reads colour and depth");
  add.flag("gpu-culling", &Options::gpu_culling, "Cull in a compute pass and draw indirectly");
  add.flag("fp16", &Options::fp16, "Shade at medium precision");
  add.choice("order", &Options::order, {"front-to-back", "back-to-front", "as-given"},
             "The order of opaque draws and instances");
  add.choice("depth-test", &Options::depth_test, {"early", "discard", "late", "off"},
             "Make every shader able to discard, or write depth (late), or test no depth");
  add.choice("color-load", &Options::color_load, {"clear", "load", "dont-care", "clear-command"},
             "How the scene's colour attachment starts");
  add.choice("resolve", &Options::resolve, {"in-pass", "separate"},
             "Resolve MSAA as tiles are written, or store the samples and resolve by a command");
  add.flag("store-depth", &Options::store_depth, "Store depth even if nothing reads it");
  add.flag("store-samples", &Options::store_samples, "Store MSAA colour even if nothing reads it");
  add.flag("transient", &Options::transient, "Make attachments that are not stored transient");
  add.flag("wide-gbuffer", &Options::wide_gbuffer, "Use 16-bit channels in the G-buffer");
  add.flag("storage-target", &Options::storage_target, "Give the final image storage usage");
  add.flag("undefined-layouts", &Options::undefined_layouts,
           "Start attachments from VK_IMAGE_LAYOUT_UNDEFINED");
  add.choice("barrier", &Options::barrier, {"fragment", "vertex", "all"},
             "The first stage of a pass that waits for the pass before");
  add.choice("previous-frame", &Options::previous_frame, {"blank", "moved", "still"},
             "What the targets held before: the clear colour, or a frame drawn from a camera "
             "that has since moved or not");
  add.number("detail", &Options::detail, 1, 20, "Multiplies the objects of the game scene");
  add.number("noise", &Options::noise_octaves, 0, 64, "Octaves of noise in every material");
  add.number("taps", &Options::texture_taps, 0, 64, "Scattered texture reads in every material");
  return std::move(add.table);
}

void check_combination(const RenderOptions& options) {
  if (!std::has_single_bit(options.msaa)) throw InputError("--msaa takes 1, 2, 4, 8 or 16");
  if (options.lighting != Lighting::kForward && options.msaa > 1) {
    throw InputError("deferred lighting has no MSAA: give --msaa 1 or --lighting forward");
  }
  if (options.depth_test == DepthTest::kOff &&
      (options.lighting != Lighting::kForward || options.depth_prepass)) {
    throw InputError("deferred lighting and --depth-prepass need a depth test");
  }
}

}  // namespace tilecast::scenes
