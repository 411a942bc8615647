// Holds the analysis of a capture against the driver's own counts for the same run.
//
//   counts_bench CAPTURE.tcap DRIVER.csv [FRAME]
//
// The CSV has rows of frame,draw,vertices,primitives,samples_passed, and FRAME is the driver's
// number for the captured frame where that differs. Exits with 1 unless vertices and primitives are
// equal for every draw, and samples are within 1% or 64 for 99% of draws.
#include <fmt/core.h>

#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <sstream>

#include "base/files.h"
#include "capture/file/capture_file.h"
#include "frontend/analysis/analyse.h"

namespace {

struct DriverCounts {
  uint64_t vertices = 0;
  uint64_t primitives = 0;
  uint64_t samples_passed = 0;
};

std::vector<DriverCounts> read_frame_rows(const char* path, uint32_t wanted_frame) {
  std::vector<DriverCounts> rows;
  std::istringstream lines(tilecast::read_file(path));
  for (std::string line; std::getline(lines, line);) {
    uint32_t frame = 0;
    DriverCounts row;
    const int fields = std::sscanf(line.c_str(), "%" SCNu32 ",%*u,%" SCNu64 ",%" SCNu64 ",%" SCNu64,
                                   &frame, &row.vertices, &row.primitives, &row.samples_passed);
    if (fields == 4 && frame == wanted_frame) rows.push_back(row);
  }
  return rows;
}

bool compare(const tilecast::Workload& workload, const std::vector<DriverCounts>& driver) {
  size_t draws = 0;
  size_t wrong_assembly = 0;
  size_t wrong_samples = 0;
  size_t unmodelled = workload.unmodelled.size();
  for (const tilecast::PassWork& pass : workload.passes) {
    for (const tilecast::DispatchWork& dispatch : pass.dispatches) {
      unmodelled += dispatch.unmodelled.empty() ? 0 : 1;
    }
    for (const tilecast::DrawWork& draw : pass.draws) {
      const DriverCounts truth = draws < driver.size() ? driver[draws] : DriverCounts{};
      const auto samples = static_cast<double>(truth.samples_passed);
      const bool assembly_differs =
          draw.geometry.vertices != truth.vertices || draw.geometry.primitives != truth.primitives;
      const bool samples_differ = std::abs(static_cast<double>(draw.fragments.samples_passed) -
                                           samples) > std::max(samples / 100, 64.0);
      if (assembly_differs || samples_differ || !draw.unmodelled.empty()) {
        fmt::print(stderr, "  draw {} ({}): {} {} {}, driver {} {} {} {}\n", draws, draw.name,
                   draw.geometry.vertices, draw.geometry.primitives, draw.fragments.samples_passed,
                   truth.vertices, truth.primitives, truth.samples_passed, draw.unmodelled);
      }
      ++draws;
      wrong_assembly += assembly_differs ? 1 : 0;
      wrong_samples += samples_differ ? 1 : 0;
      unmodelled += draw.unmodelled.empty() ? 0 : 1;
    }
  }
  fmt::print(
      "{} draws (driver {}); {} differ in vertices or primitives, {} in samples; {} unmodelled\n",
      draws, driver.size(), wrong_assembly, wrong_samples, unmodelled);
  return draws == driver.size() && wrong_assembly + unmodelled == 0 && wrong_samples * 100 <= draws;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3) throw std::runtime_error("usage: counts_bench CAPTURE.tcap DRIVER.csv [FRAME]");
  const tilecast::Frame frame = tilecast::CaptureFile(argv[1]).frame(0);
  const uint32_t number = argc > 3 ? std::stoul(argv[3]) : std::max(frame.number, 1U);
  return compare(tilecast::analyse(frame), read_frame_rows(argv[2], number)) ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
