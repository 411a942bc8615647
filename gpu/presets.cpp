#include "gpu/presets.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <sstream>

#include "base/error.h"
#include "base/text.h"
#include "base/text_file.h"
#include "gpu/embedded.h"
#include "gpu/schema.h"

namespace tilecast {
namespace {

constexpr int kMaxExtendedFiles = 16;
constexpr std::string_view kPresetFolder = "presets";
constexpr std::string_view kSocFolder = "socs";

struct TextField {
  std::string_view name;
  std::string Gpu::*member;
};

constexpr std::array<TextField, 4> kTextFields = {{{"description", &Gpu::description},
                                                   {"family", &Gpu::family},
                                                   {"device_name", &Gpu::device_name},
                                                   {"measured_on", &Gpu::measured_on}}};

std::vector<std::string> names_in(std::string_view folder) {
  std::vector<std::string> names;
  for (const EmbeddedDescription& entry : embedded_descriptions()) {
    if (entry.folder == folder) names.emplace_back(entry.name);
  }
  return names;
}

// "Snapdragon 8 Gen 3" is snapdragon-8-gen-3.
const EmbeddedDescription* find_embedded(std::string_view name) {
  std::string folded = lower_case(name);
  std::ranges::replace_if(
      folded, [](char letter) { return letter == ' ' || letter == '_'; }, '-');
  const auto all = embedded_descriptions();
  const auto found = std::ranges::find(all, std::string_view(folded), &EmbeddedDescription::name);
  return found == all.end() ? nullptr : &*found;
}

bool names_a_file(const std::filesystem::path& name, const std::filesystem::path& folder) {
  std::error_code ignored;
  return name.has_parent_path() || name.extension() == ".toml" ||
         std::filesystem::is_regular_file(folder / name, ignored);
}

[[noreturn]] void refuse_gpu_name(std::string_view name) {
  std::vector<std::string> names = preset_names();
  std::ranges::move(soc_names(), std::back_inserter(names));
  throw InputError(fmt::format("unknown GPU '{}'{}; 'tilecast gpus' lists them", name,
                               suggest_nearest(name, names)));
}

template <class Value>
Value required(const toml::node& node, std::string_view name, std::string_view kind) {
  const std::optional<Value> value = node.value<Value>();
  if (!value) throw InputError(fmt::format("{} must be {}", name, kind));
  return *value;
}

// Applies a description to a Gpu, after those that it extends.
class DescriptionReader {
 public:
  explicit DescriptionReader(Gpu& gpu) : gpu_(gpu), given_(gpu_keys().size()) {}

  void read(std::string_view name, const std::filesystem::path& folder) {
    if (++files_ > kMaxExtendedFiles) {
      throw InputError(fmt::format("'extends' loops or reads over {} files", kMaxExtendedFiles));
    }
    if (const EmbeddedDescription* preset = find_embedded(name)) {
      extends_preset_ = true;
      read_text(preset->text, preset->name);
      gpu_.name = preset->name;
      return;
    }
    if (!names_a_file(name, folder)) refuse_gpu_name(name);
    const std::filesystem::path path = folder / name;
    read_text(read_toml_text(path), path);
    gpu_.name = path.stem().string();
  }

  // A value that was forgotten must not pass for one that was meant.
  void check_complete(std::string_view name) const {
    for (KeyId key = 0; key < given_.size() && !extends_preset_; ++key) {
      if (given_[key] || !key_is_used(gpu_, key)) continue;
      throw InputError(fmt::format("{} does not set {}; start it with a line like extends = \"{}\"",
                                   name, gpu_keys()[key].name, kDefaultGpu));
    }
  }

 private:
  // An error that already says where it happened.
  struct LocatedError : InputError {
    using InputError::InputError;
  };

  void read_text(std::string_view text, const std::filesystem::path& path) {
    const auto locate = [&](uint32_t line, std::string_view message) {
      return LocatedError(fmt::format("{}:{}: {}", path.string(), line, message));
    };
    try {
      const toml::table table = toml::parse(text);
      if (const toml::node* extended = table.get("extends")) {
        read_extended(*extended, path.parent_path());
      }
      given_here_.assign(given_.size(), false);
      for (const auto& [name, node] : table) {
        if (name != "extends") read_entry(name.str(), node);
      }
    } catch (const toml::parse_error& error) {
      throw locate(error.source().begin.line, error.description());
    } catch (const LocatedError&) {
      throw;
    } catch (const InputError& error) {
      throw locate(line_, error.what());
    }
  }

  void read_extended(const toml::node& node, const std::filesystem::path& folder) {
    line_ = node.source().begin.line;
    if (const toml::array* list = node.as_array()) {
      for (const toml::node& element : *list) read_extended(element, folder);
    } else {
      read(required<std::string>(node, "extends", "a preset or a file, in quotes"), folder);
    }
  }

  void read_entry(std::string_view name, const toml::node& node) {
    line_ = node.source().begin.line;
    const auto* field = std::ranges::find(kTextFields, name, &TextField::name);
    if (field != kTextFields.end()) {
      gpu_.*field->member = required<std::string>(node, name, "text in quotes");
    } else if (name == "vendor_id") {
      gpu_.vendor_id = required<uint32_t>(node, name, "a whole number");
    } else if (name == "measured_error_percent") {
      gpu_.measured_error_percent = required<double>(node, name, "a number");
    } else if (name == evidence_name(Evidence::kAssumed)) {
      read_values("", node, {Evidence::kAssumed});
    } else if (name == evidence_name(Evidence::kSourced)) {
      read_noted(node, Evidence::kSourced);
    } else if (name == evidence_name(Evidence::kFitted)) {
      read_noted(node, Evidence::kFitted);
    } else {
      read_values(std::string(name), node, {Evidence::kUser});
    }
  }

  void read_noted(const toml::node& node, Evidence evidence) {
    const toml::table* notes = node.as_table();
    if (notes == nullptr || !notes->is_homogeneous(toml::node_type::table)) {
      throw InputError(fmt::format("values go under [{}.\"on what\"]", evidence_name(evidence)));
    }
    for (const auto& [note, values] : *notes) {
      read_values("", values, {evidence, std::string(note.str())});
    }
  }

  void read_values(const std::string& name, const toml::node& node, const Origin& origin) {
    line_ = node.source().begin.line;
    if (const toml::table* table = node.as_table()) {
      const std::string prefix = name.empty() ? name : name + '.';
      for (const auto& [part, child] : *table) {
        read_values(prefix + std::string(part.str()), child, origin);
      }
      return;
    }
    const KeyId key = find_key(name);
    if (given_here_[key]) throw InputError(fmt::format("{} is set twice in this file", name));
    set_value(gpu_, key, value_of(key, node), origin);
    given_[key] = given_here_[key] = true;
  }

  static double value_of(KeyId key, const toml::node& node) {
    const KeyType type = gpu_keys()[key].type;
    if (node.is_number() && (type == KeyType::kReal || type == KeyType::kInteger)) {
      return required<double>(node, gpu_keys()[key].name, "a smaller number");
    }
    if (const auto* text = node.as_string()) return parse_value(key, text->get());
    if (const auto* flag = node.as_boolean()) return parse_value(key, **flag ? "true" : "false");
    std::ostringstream written;
    written << toml::node_view(node);
    return parse_value(key, written.str());
  }

  Gpu& gpu_;
  std::vector<bool> given_;  // by KeyId
  std::vector<bool> given_here_;
  bool extends_preset_ = false;
  int files_ = 0;
  uint32_t line_ = 0;
};

std::string toml_string(const std::string& text) {
  const toml::value value(text);
  std::ostringstream stream;
  stream << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return stream.str();
}

std::string table_heading(const Origin& origin) {
  if (origin.evidence == Evidence::kUser) return "";
  if (origin.evidence == Evidence::kAssumed) return "[assumed]\n";
  return fmt::format("[{}.{}]\n", evidence_name(origin.evidence), toml_string(origin.note));
}

}  // namespace

Gpu load_gpu(std::string_view name_or_file) {
  const EmbeddedDescription* preset = find_embedded(name_or_file);
  if (preset != nullptr && preset->folder != kPresetFolder && preset->folder != kSocFolder) {
    refuse_gpu_name(name_or_file);  // only a part of a GPU
  }
  Gpu gpu;
  gpu.origins.resize(gpu_keys().size());
  DescriptionReader reader(gpu);
  reader.read(name_or_file, {});
  reader.check_complete(name_or_file);
  if (gpu.family.empty()) gpu.family = gpu.name;
  return gpu;
}

std::vector<std::string> preset_names() { return names_in(kPresetFolder); }

std::vector<std::string> soc_names() { return names_in(kSocFolder); }

std::string to_toml(const Gpu& gpu) {
  std::string text;
  for (const TextField& field : kTextFields) {
    text += fmt::format("{} = {}\n", field.name, toml_string(gpu.*field.member));
  }
  text += fmt::format("measured_error_percent = {}\nvendor_id = {:#x}\n",
                      gpu.measured_error_percent, gpu.vendor_id);
  // A user's values have no heading and so sort first, as TOML needs.
  std::map<std::string, std::string> tables;
  for (KeyId key = 0; key < gpu.origins.size(); ++key) {
    if (!key_is_used(gpu, key)) continue;
    const KeyInfo& info = gpu_keys()[key];
    const std::string value = format_value(key, get_value(gpu, key));
    tables[table_heading(gpu.origins[key])] += fmt::format(
        "{} = {}\n", info.name, info.type == KeyType::kChoice ? toml_string(value) : value);
  }
  for (const auto& [heading, lines] : tables) text += fmt::format("\n{}{}", heading, lines);
  return text;
}

}  // namespace tilecast
