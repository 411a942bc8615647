// A capture, from behind its checksums to the reports of `tilecast estimate`.

#include <oneapi/tbb/global_control.h>

#include <bit>
#include <limits>

#include "capture/file/validate.h"
#include "report/exports/json.h"
#include "report/exports/trace.h"
#include "report/html/html_report.h"
#include "report/text/pages.h"
#include "tests/fuzz/capture/capture_mutation.h"
#include "tests/fuzz/capture/capture_seeds.h"
#include "tests/fuzz/capture/packed_capture.h"
#include "tests/fuzz/common/pricing.h"
#include "tests/fuzz/common/target.h"

namespace tilecast::fuzz {
namespace {

// The product's limits admit frames that rightly take minutes, which would pass for hangs.
bool is_quick_to_draw(const Frame& frame) {
  constexpr double kMostVertexSamples = 2e7;
  constexpr double kSamplesLikeAVertex = 1000;
  double work = 0;
  for (const Pass& pass : frame.passes) {
    for (const Draw& draw : pass.draws) {
      const double views = std::max(std::popcount(pass.subpasses[draw.subpass].view_mask), 1);
      const double samples = 1.0 * pass.area.extent.width * pass.area.extent.height *
                             frame.states[draw.state].raster.samples;
      for (const DrawRange& range : draw.ranges) {
        work += views * range.count * range.instance_count * (samples + kSamplesLikeAVertex);
      }
    }
  }
  return work <= kMostVertexSamples;
}

void write_reports(const report::AnalysedFrame& analysed, const Gpu& gpu) {
  PricingCache cache;
  const Estimate estimate = price(analysed.workload, gpu, cache);
  expect_amount(estimate.time_ms, "the frame's time");
  expect_amount(estimate.dram.total_bytes(), "the frame's traffic");
  report::RangeSummary range;
  range.add(analysed.workload.frame_number, estimate);
  const report::ReportRequest request{.findings = std::numeric_limits<size_t>::max()};
  const report::FrameReport frame_report = report_on(analysed, gpu, estimate, cache, request);
  report::estimate_page(frame_report, range, {});
  report::EstimateJson(gpu, {}).add(frame_report);
  report::trace_json(frame_report);
  // Its pictures take longer than all the rest.
  constexpr uint32_t kHtmlPeriod = 7;
  if (analysed.frame.number % kHtmlPeriod == 0) report::html_report(frame_report, analysed.frame);
}

void run_capture(ByteSpan input) {
  // The same input must reach the same code each time.
  static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  OpenCapture capture = unpack(input);
  // Each blob has an allocation of its own, so a sanitizer sees a read past its end.
  const auto blobs = std::make_shared<MemoryBlobs>();
  for (const Bytes& blob : capture.blobs) blobs->add(blob);
  capture.frame.blobs = blobs;
  validate_frame(capture.frame);
  if (!is_quick_to_draw(capture.frame)) return;
  write_reports(report::analyse_frame(capture.frame, {}), gpu_for(capture.frame.number));
}

}  // namespace

const Target kCaptureTarget{capture_seeds, mutate_capture, run_capture};

}  // namespace tilecast::fuzz
