#include "report/gpus/gpu_pages.h"

#include <fmt/core.h>

#include <algorithm>

#include "gpu/presets.h"
#include "gpu/schema.h"
#include "report/output/json_writer.h"

namespace tilecast::report {
namespace {

Table gpu_table(const std::vector<std::string>& names) {
  Table table = {{{"name", Fit::kLeft},
                  {"cores"},
                  {"MHz"},
                  {"GB/s"},
                  {"assumed"},
                  {"error"},
                  {"", Fit::kShorten}}};
  for (const std::string& name : names) {
    const Gpu gpu = load_gpu(name);
    const bool measured = !gpu.measured_on.empty();
    table.rows.push_back({name, fmt::format("{}", gpu.cores), fmt::format("{:.0f}", gpu.clock_mhz),
                          fmt::format("{:.1f}", gpu.dram_gb_per_s),
                          format_percent(share_with_evidence(gpu, Evidence::kAssumed)),
                          measured ? format_percent(gpu.measured_error_percent / 100) : "unknown",
                          Cell(gpu.description, kFaintInk)});
  }
  return table;
}

std::vector<KeyId> used_keys(const Gpu& gpu) {
  std::vector<KeyId> keys;
  for (KeyId key = 0; key < gpu_keys().size(); ++key) {
    if (key_is_used(gpu, key)) keys.push_back(key);
  }
  return keys;
}

void write_gpu_summary(JsonWriter& json, const Gpu& gpu) {
  json.field("name", gpu.name);
  json.field("description", gpu.description);
  json.field("family", gpu.family);
  json.field("cores", gpu.cores);
  json.field("clock_mhz", gpu.clock_mhz);
  json.field("dram_gb_per_s", gpu.dram_gb_per_s);
  json.field("assumed_share", share_with_evidence(gpu, Evidence::kAssumed));
  json.field("error", describe_error(gpu));
}

void write_gpu_value(JsonWriter& json, const Gpu& gpu, KeyId key) {
  const KeyInfo& info = gpu_keys()[key];
  const double value = get_value(gpu, key);
  json.field("key", info.name);
  if (info.type == KeyType::kChoice) {
    json.field("value", format_value(key, value));
    json.values("choices", info.choices);
  } else if (info.type == KeyType::kSwitch) {
    json.field("value", value != 0);
  } else {
    json.field("value", value);
    json.field("unit", info.unit);
    json.field("min", info.min);
    json.field("max", info.max);
  }
  json.field("help", info.help);
  json.field("evidence", evidence_name(gpu.origins[key].evidence));
  json.field("source", gpu.origins[key].note);
}

}  // namespace

std::string gpu_list_text(const Style& style) {
  Page page(style);
  page.heading("GPUs");
  page.table(gpu_table(preset_names()));
  page.heading("SoCs");
  page.table(gpu_table(soc_names()));
  page.heading("Columns");
  page.paragraph(
      "assumed: the share of values with neither a source nor a fit. error: the mean "
      "error measured for the family. 'tilecast gpus NAME' shows each value.");
  return page.text();
}

std::string gpu_list_json() {
  JsonWriter json;
  const auto write = [&](const std::string& name) { write_gpu_summary(json, load_gpu(name)); };
  json.object([&] {
    json.objects("gpus", preset_names(), write);
    json.objects("socs", soc_names(), write);
  });
  return json.take();
}

std::string gpu_text(const Gpu& gpu, const Style& style) {
  Table values = {{{"key", Fit::kLeft},
                   {"value"},
                   {"unit", Fit::kLeft},
                   {"from", Fit::kLeft},
                   {"meaning", Fit::kWrap}}};
  Table sources = {{{""}, {"", Fit::kWrap}}};
  std::vector<std::string> notes;
  for (const KeyId key : used_keys(gpu)) {
    const Origin& origin = gpu.origins[key];
    std::string from(evidence_name(origin.evidence));
    if (!origin.note.empty()) {
      const size_t number = std::ranges::find(notes, origin.note) - notes.begin() + 1;
      if (number > notes.size()) {
        notes.push_back(origin.note);
        sources.rows.push_back({fmt::format("{}", number), origin.note});
      }
      from += fmt::format(" {}", number);
    }
    const KeyInfo& info = gpu_keys()[key];
    values.rows.push_back({info.name, format_value(key, get_value(gpu, key)), info.unit, from,
                           Cell(info.help, kFaintInk)});
  }
  Page page(style);
  page.heading(gpu.name, gpu.description);
  const auto share = [&](Evidence evidence) {
    return format_percent(share_with_evidence(gpu, evidence));
  };
  page.paragraph(fmt::format("Of its values {} are sourced, {} fitted and {} assumed; {}.",
                             share(Evidence::kSourced), share(Evidence::kFitted),
                             share(Evidence::kAssumed), describe_error(gpu)));
  page.heading("Values");
  page.table(values);
  page.heading("Sources");
  page.table(sources);
  return page.text();
}

std::string gpu_json(const Gpu& gpu) {
  JsonWriter json;
  json.object([&] {
    write_gpu_summary(json, gpu);
    json.objects("values", used_keys(gpu), [&](KeyId key) { write_gpu_value(json, gpu, key); });
  });
  return json.take();
}

}  // namespace tilecast::report
