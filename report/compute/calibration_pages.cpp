#include <fmt/core.h>

#include <algorithm>

#include "report/compute/compute_pages.h"
#include "report/output/json_writer.h"

namespace tilecast::report {

std::string calibration_text(const device::Calibration& calibration, Style style) {
  constexpr double kDoubtfulSpread = 0.25;
  const auto is_doubtful = [](const device::Reading& reading) {
    return reading.spread > kDoubtfulSpread;
  };
  Page page(style);
  page.heading(calibration.gpu.description);
  page.paragraph(fmt::format(
      "Cycles are those of a clock of {:.0f} MHz, and rates are for each cycle and core. A value "
      "comes from the fastest repeat, and its spread is how much longer the median one took.",
      calibration.gpu.clock_mhz));
  Table table{{{"key", Fit::kLeft}, {"value"}, {"unit", Fit::kLeft}, {"spread"}}};
  for (const device::Reading& reading : calibration.readings) {
    table.rows.push_back(
        {reading.name,
         fmt::format("{:.5g}", reading.value),
         reading.unit,
         {format_percent(reading.spread), is_doubtful(reading) ? kBadInk : kPlainInk}});
  }
  page.table(table);
  if (std::ranges::any_of(calibration.readings, is_doubtful)) {
    page.paragraph("Some repeats differ widely: close other programs, or pin the device's clocks.");
  }
  return page.text();
}

std::string calibration_json(const device::Calibration& calibration) {
  JsonWriter json;
  json.object([&] {
    json.field("gpu", calibration.gpu.name);
    json.field("device", calibration.gpu.device_name);
    json.field("clock_mhz", calibration.gpu.clock_mhz);
    json.objects("readings", calibration.readings, [&](const device::Reading& reading) {
      json.field("key", reading.name);
      json.field("value", reading.value);
      json.field("unit", reading.unit);
      json.field("spread", reading.spread);
    });
  });
  return json.take();
}

}  // namespace tilecast::report
