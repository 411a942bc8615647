#include "report/compute/projection_pages.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/text.h"
#include "report/output/json_writer.h"
#include "shader_model/skeleton/search/layouts.h"

namespace tilecast::report {
namespace {

using skeleton::ScoredLayout;

std::string shape_text(const std::array<uint32_t, 2>& shape, const skeleton::Nest& nest) {
  return nest.loops.size() == 1 ? std::to_string(shape[0])
                                : fmt::format("{}x{}", shape[0], shape[1]);
}

std::string staging_text(uint32_t staging) {
  if (staging == 0) return "no";
  return staging == skeleton::kWholeNest ? "once" : fmt::format("by {}", staging);
}

// With one nest in another layout than its best.
double total_with(const ProjectionReport& report, size_t nest, const ScoredLayout& scored) {
  const double slower_ms = scored.time_ms - report.projection.nests[nest].best.front().time_ms;
  return report.projection.total_ms() + report.skeleton.nests[nest].repeats * slower_ms;
}

void add_layouts(Page& page, const ProjectionReport& report, size_t index) {
  const skeleton::Nest& nest = report.skeleton.nests[index];
  const skeleton::NestProjection& found = report.projection.nests[index];
  page.heading(
      fmt::format("Loops at line {}", nest.line),
      fmt::format("the best of {}{}", count_of(found.scored, "layout"),
                  nest.repeats > 1 ? fmt::format("; run {:.0f} times", nest.repeats) : ""));
  Table table{{{"order", Fit::kLeft},
               {"group"},
               {"work"},
               {"vector"},
               {"unroll"},
               {"staged"},
               {"registers"},
               {"kernel"},
               {"in all"}}};
  if (report.cpu_ms) table.columns.push_back({"speed-up"});
  table.columns.push_back({"bottleneck", Fit::kLeft});
  for (const ScoredLayout& scored : found.best) {
    const skeleton::Layout& layout = scored.layout;
    const double total_ms = total_with(report, index, scored);
    std::vector<Cell> row = {describe_order(layout, nest),
                             shape_text(layout.threads, nest),
                             shape_text(layout.work, nest),
                             std::to_string(layout.vector_width),
                             std::to_string(layout.unroll),
                             staging_text(layout.staging),
                             std::to_string(scored.registers),
                             format_ms(scored.time_ms),
                             format_ms(total_ms)};
    if (report.cpu_ms) row.emplace_back(fmt::format("{:.2f}x", *report.cpu_ms / total_ms));
    row.emplace_back(scored.bottleneck);
    table.rows.push_back(std::move(row));
  }
  page.table(table);
}

void write_layout(JsonWriter& json, const ScoredLayout& scored, const skeleton::Nest& nest) {
  json.field("order", describe_order(scored.layout, nest));
  json.values("workgroup_size", scored.layout.threads);
  json.values("work_per_thread", scored.layout.work);
  json.field("vector_width", scored.layout.vector_width);
  json.field("unroll", scored.layout.unroll);
  json.field("staging", staging_text(scored.layout.staging));
  json.values("groups", scored.kernel.launch.groups);
  json.field("registers", scored.registers);
  json.field("occupancy", scored.occupancy);
  json.field("kernel_ms", scored.time_ms);
  json.field("bottleneck", scored.bottleneck);
}

}  // namespace

std::string projection_text(const ProjectionReport& report, Style style) {
  const skeleton::Projection& projection = report.projection;
  Page page(style);
  page.heading(fmt::format("{} on {}: {}",
                           std::filesystem::path(report.skeleton.origin).filename().string(),
                           report.gpu, format_ms(projection.total_ms())));
  page.paragraph(fmt::format("Kernels take {}, transfers {} and the launch {}.",
                             format_ms(projection.kernel_ms), format_ms(projection.transfer_ms),
                             format_ms(projection.launch_ms)));
  if (report.cpu_ms) {
    const double speed_up = *report.cpu_ms / projection.total_ms();
    page.paragraph(
        {fmt::format("The speed-up over the CPU's {} is {:.2f}x, or {:.2f}x without transfers.",
                     format_ms(*report.cpu_ms), speed_up,
                     *report.cpu_ms / (projection.kernel_ms + projection.launch_ms)),
         speed_up > 1 ? kGoodInk : kBadInk});
  }
  for (size_t index = 0; index < projection.nests.size(); ++index) add_layouts(page, report, index);
  if (projection.transfers.empty()) return page.text();
  page.heading("Transfers");
  Table table{{{"array", Fit::kShorten}, {"upload"}, {"read back"}}};
  for (const skeleton::ArrayTransfer& transfer : projection.transfers) {
    table.rows.push_back({transfer.array, format_bytes(transfer.upload_bytes),
                          format_bytes(transfer.read_back_bytes)});
  }
  page.table(table);
  return page.text();
}

std::string projection_json(const ProjectionReport& report) {
  const skeleton::Projection& projection = report.projection;
  JsonWriter json;
  json.object([&] {
    json.field("gpu", report.gpu);
    json.field("time_ms", projection.total_ms());
    json.field("kernel_ms", projection.kernel_ms);
    json.field("transfer_ms", projection.transfer_ms);
    json.field("launch_ms", projection.launch_ms);
    if (report.cpu_ms) json.field("speed_up", *report.cpu_ms / projection.total_ms());
    json.objects("transfers", projection.transfers, [&](const skeleton::ArrayTransfer& transfer) {
      json.field("array", transfer.array);
      json.field("upload_bytes", transfer.upload_bytes);
      json.field("read_back_bytes", transfer.read_back_bytes);
    });
    json.objects("nests", projection.nests, [&](const skeleton::NestProjection& found) {
      const skeleton::Nest& nest = report.skeleton.nests[&found - projection.nests.data()];
      json.field("line", nest.line);
      json.field("repeats", nest.repeats);
      json.field("layouts_scored", found.scored);
      json.objects("layouts", found.best,
                   [&](const ScoredLayout& scored) { write_layout(json, scored, nest); });
    });
  });
  return json.take();
}

std::vector<std::filesystem::path> write_kernels(const ProjectionReport& report,
                                                 const std::filesystem::path& path) {
  std::vector<std::filesystem::path> paths;
  for (const skeleton::NestProjection& found : report.projection.nests) {
    std::filesystem::path& own = paths.emplace_back(path);
    if (report.projection.nests.size() > 1) {
      own.replace_extension(fmt::format("{}{}", paths.size(), path.extension().string()));
    }
    const skeleton::EmittedKernel& kernel = found.best.front().kernel;
    write_file(own, fmt::format("// Dispatch {} workgroups. Arrays are stored row after row.\n{}",
                                fmt::join(kernel.launch.groups, ","), kernel.glsl));
  }
  return paths;
}

}  // namespace tilecast::report
