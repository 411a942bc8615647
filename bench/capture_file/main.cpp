// capture_file_bench FILE.tcap...
//
// For each file, on one thread: the time to open a frame, to read all its blobs and to write them
// again, with a plain copy of as many bytes into new memory as the yardstick. Then the process's
// peak memory after a tenth of the frames and after all of them, which means most for one file.
#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <exception>
#include <vector>

#include "base/files.h"
#include "base/text.h"
#include "capture/file/blob_ids.h"
#include "capture/file/capture_file.h"
#include "capture/file/capture_writer.h"

namespace tilecast {
namespace {

template <typename Work>
double best_ms(Work work) {
  constexpr int kRuns = 5;
  std::chrono::duration<double, std::milli> best = std::chrono::hours(1);
  for (int run = 0; run < kRuns; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count();
}

std::vector<std::span<const std::byte>> read_blobs(const Frame& frame) {
  std::vector<std::span<const std::byte>> blobs;
  for (const BlobId blob : tcap::blob_ids(frame)) blobs.push_back(frame.blobs->read_all(blob));
  return blobs;
}

double peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * 1024.0;
}

void measure_memory(const std::filesystem::path& path) {
  const CaptureFile file(path);
  for (size_t frame = 0; frame < file.frame_count(); ++frame) {
    read_blobs(file.frame(frame));
    if (frame + 1 == file.frame_count() / 10 || frame + 1 == file.frame_count()) {
      fmt::print("  peak memory after {} frames: {}\n", frame + 1, format_bytes(peak_bytes()));
    }
  }
}

void measure_time(const std::filesystem::path& path) {
  const Frame frame = CaptureFile(path).frame(0);
  const std::vector<std::span<const std::byte>> blobs = read_blobs(frame);
  double size_bytes = 0;
  for (const std::span<const std::byte> blob : blobs) size_bytes += blob.size();

  const double open_ms = best_ms([&] { CaptureFile(path).frame(0); });
  const double read_ms = best_ms([&] { read_blobs(CaptureFile(path).frame(0)); });
  const double copy_ms = best_ms([&] {
    MemoryBlobs copies;
    for (const std::span<const std::byte> blob : blobs) copies.add(blob);
  });
  const TemporaryFolder folder;
  const double write_ms = best_ms([&] {
    CaptureWriter writer(folder.path() / "copy.tcap");
    for (const std::span<const std::byte> blob : blobs) writer.add_blob(blob);
  });
  fmt::print("  first frame: {} in {} blobs; open {}, read all {} ({:.2f} copies), write {}\n",
             format_bytes(size_bytes), blobs.size(), format_ms(open_ms), format_ms(read_ms),
             read_ms / copy_ms, format_ms(write_ms));
}

}  // namespace
}  // namespace tilecast

int main(int argc, char** argv) {
  try {
    for (int i = 1; i < argc; ++i) {
      fmt::print("{} ({})\n", argv[i], tilecast::format_bytes(std::filesystem::file_size(argv[i])));
      tilecast::measure_memory(argv[i]);
      tilecast::measure_time(argv[i]);
    }
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
