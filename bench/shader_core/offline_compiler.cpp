#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "bench/shader_core/figures.h"
#include "gpu/presets.h"
#include "report/fit/csv.h"
#include "report/shader/shader_source.h"

namespace tilecast::bench {
namespace {

constexpr std::array<std::string_view, 2> kReportColumns = {"shader", "variant"};
// The Mali Offline Compiler prints Valhall's arithmetic at half its nominal cost.
constexpr double kPrintedArithmeticShare = 0.5;

// The table's cycles, and ours, by pipe and in one convention for arithmetic.
struct Totals {
  std::array<double, 4> reference;
  std::array<double, 4> model;
};

struct LimitScore {
  Errors cycles;
  size_t agreed = 0;

  // Where the table has a tie, any of the tied units agrees with it.
  void add(Totals totals, double arithmetic_scale) {
    totals.reference[0] *= arithmetic_scale;
    totals.model[0] *= arithmetic_scale;
    const auto limit = std::ranges::max_element(totals.model);
    const double most = std::ranges::max(totals.reference);
    cycles.add(*limit, most);
    agreed += totals.reference[limit - totals.model.begin()] == most;
  }

  void print(std::string_view convention) const {
    fmt::print("  limiting unit, {:<10} {}, same unit for {:.1f}%\n", convention, cycles.summary(),
               100. * agreed / cycles.count());
  }
};

}  // namespace

void compare_with_offline_compiler(const Settings& settings, const std::filesystem::path& engine) {
  const Gpu gpu = load_gpu("mali-g78");
  const report::ShaderFileOptions options{
      .include_folders = {engine / "impeller/compiler/shader_lib"},
      .defines = {"IMPELLER_DEVICE", "IMPELLER_TARGET_VULKAN"}};
  LimitScore printed;
  LimitScore nominal;
  std::map<std::string, Errors> by_column;
  const report::CsvTable table(settings.reference / "malioc_reports.csv", kReportColumns);
  for (size_t row = 0; row < table.size(); ++row) {
    const report::ShaderAnalysis analysis = report::analyse_shader(
        report::shader_from_file(engine / table.text(row, "shader"), options), gpu);
    const auto variant =
        std::ranges::find(analysis.variants, lower_case(table.text(row, "variant")),
                          [](const report::VariantAnalysis& each) {
                            return report::variant_name(each.variant.kind);
                          });
    const shader::ByUnit<double>& units =
        analysis.variants.at(variant - analysis.variants.begin()).cycles.total;
    const shader::PipeCycles pipes = shader::by_pipe(units);
    const std::vector<std::pair<std::string, double>> columns = {
        {"total_arith", pipes.arithmetic * kPrintedArithmeticShare},
        {"total_load_store", pipes.load_store},
        {"total_varying", pipes.varying},
        {"total_texture", pipes.texture},
        {"total_fma", units[shader::Unit::kFma] * kPrintedArithmeticShare},
        {"total_cvt", units[shader::Unit::kConvert] * kPrintedArithmeticShare},
        {"total_sfu", units[shader::Unit::kSpecial] * kPrintedArithmeticShare},
        {"work_registers", variant->variant.registers}};

    Totals totals{};
    std::string line;
    for (size_t index = 0; index < columns.size(); ++index) {
      const auto& [column, model] = columns[index];
      const double reference = table.text(row, column).empty() ? 0 : table.number(row, column);
      if (reference != 0) by_column[column].add(model, reference);
      if (index < totals.model.size()) {
        totals.reference[index] = reference;
        totals.model[index] = model;
      }
      line += fmt::format(" {:>6.4g}/{:<6.4g}", model, reference);
    }
    printed.add(totals, 1);
    nominal.add(totals, 1 / kPrintedArithmeticShare);
    if (settings.each_row) {
      fmt::print("{:<38}{:<9}{}\n",
                 std::filesystem::path(table.text(row, "shader")).filename().string(),
                 table.text(row, "variant"), line);
    }
  }
  fmt::print("Mali Offline Compiler, Mali-G78, over the variants that use each unit\n");
  printed.print("as printed");
  nominal.print("nominal");
  for (const auto& [column, errors] : by_column) {
    fmt::print("  {:<25} {}\n", column, errors.summary());
  }
}

}  // namespace tilecast::bench
