#include "base/modules.h"
#include "device/calibrate/meter.h"

namespace tilecast::device {

std::unique_ptr<Meter> open_meter(const std::string& name) {
  const auto new_meter = reinterpret_cast<decltype(tilecast_new_meter)*>(
      load_module_function(TILECAST_METER_LIBRARY, "tilecast_new_meter"));
  return std::unique_ptr<Meter>(new_meter(name.c_str()));
}

}  // namespace tilecast::device
