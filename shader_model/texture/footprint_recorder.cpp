#include "shader_model/texture/footprint_recorder.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <utility>

#include "base/memory_line.h"
#include "shader_model/texture/footprint/miss_model.h"
#include "shader_model/texture/footprint/run_footprint.h"

namespace tilecast::shader {
namespace {

// A run that finds this share of its lines already read by its own lanes is another tap of the same
// filter. Whatever else it reads, the neighbouring samples read too.
constexpr double kFurtherTapShare = 0.25;

// Weighted sums, so each is an estimate for the whole draw or dispatch.
struct TrafficSums {
  double group_bytes = 0;
  double sample_bytes = 0;
};

struct LevelTally {
  double sample_bytes = 0;
  double covered_bytes = 0;
  double layer_bytes = 0;
};

struct ImageTally {
  uint32_t number = 0;
  uint32_t id = 0;
  VkFormat format = VK_FORMAT_UNDEFINED;
  bool volume = false;
  int32_t first_layer = std::numeric_limits<int32_t>::max();
  int32_t last_layer = 0;
  std::array<LevelTally, kMaxTextureLevels> levels{};
};

// One instruction's use of one image.
struct UseTally {
  const ImageTally* image = nullptr;
  bool compare = false;
  FilterSums filters;
  TrafficSums traffic;
};

struct ImageTraffic {
  double sample_bytes = 0;
  double neighbour_bytes = 0;
  double compulsory_bytes = 0;

  // Of the texels that it streams, the share that are not repeats.
  double first_use_share() const {
    return neighbour_bytes > 0 ? compulsory_bytes / neighbour_bytes : 1;
  }
};

ImageTraffic image_traffic(const ImageTally& image) {
  ImageTraffic traffic;
  const double layers = std::max(image.last_layer - image.first_layer + 1, 1);
  for (const LevelTally& level : image.levels) {
    const double bytes = std::min(level.sample_bytes, level.covered_bytes);
    traffic.sample_bytes += level.sample_bytes;
    traffic.neighbour_bytes += bytes;
    traffic.compulsory_bytes += std::min(bytes, layers * level.layer_bytes);
  }
  return traffic;
}

// All that is read between one use of an image's texel and the next.
double bytes_between_repeats(const ImageTraffic& image, const std::vector<ImageTraffic>& all) {
  double bytes = 0;
  for (const ImageTraffic& other : all) {
    bytes += std::min(other.compulsory_bytes, other.neighbour_bytes * image.first_use_share());
  }
  return bytes;
}

void set_filter_means(const FilterSums& sums, TextureProfile& profile) {
  const auto mean = [&](double sum) { return static_cast<float>(sum / sums.lanes); };
  profile.linear_share = mean(sums.linear);
  profile.levels = mean(sums.levels);
  profile.anisotropic_probes = mean(sums.probes);
  profile.level = mean(sums.level);
  profile.texels_per_pixel = mean(sums.texels);
}

}  // namespace

class FootprintRecorder::Tally {
 public:
  void begin_sample(double weight) {
    weight_ = weight;
    sample_counted_ = false;
    history_.begin_sample();
    begin_batch();
  }

  void begin_batch() {
    batch_groups_ = 0;
    history_.begin_batch();
  }

  void record(uint32_t instruction, const TextureAccess& access);
  std::vector<TextureProfile> finish() const;

 private:
  using Uses = std::map<std::pair<uint32_t, uint32_t>, UseTally>;  // by instruction and image

  ImageTally& image_of(const Texture::Levels& texture);
  TextureProfile profile_of(Uses::const_iterator first, Uses::const_iterator end,
                            const std::vector<ImageTraffic>& traffic) const;

  LineHistory history_;
  // The width tells apart views that start at different levels of one image.
  std::map<std::pair<uint32_t, uint32_t>, ImageTally> images_;
  Uses uses_;
  double weight_ = 1;
  bool sample_counted_ = false;
  uint32_t batch_groups_ = 0;
  double samples_ = 0;
  double groups_ = 0;
  TrafficSums total_;
};

ImageTally& FootprintRecorder::Tally::image_of(const Texture::Levels& texture) {
  const TextureView& view = texture.view();
  const auto [found, added] = images_.try_emplace({view.id, view.extent.width});
  if (added) {
    found->second = {uint32_t(images_.size() - 1), view.id, view.format, texture.dimensions() == 3};
  }
  return found->second;
}

void FootprintRecorder::Tally::record(uint32_t instruction, const TextureAccess& access) {
  ImageTally& image = image_of(access.texture);
  const RunFootprint run = measure_run(access, image.number, history_);
  if (run.groups == 0 || weight_ <= 0) return;
  if (!std::exchange(sample_counted_, true)) samples_ += weight_;
  groups_ += weight_ * (std::max(run.groups, batch_groups_) - batch_groups_);
  batch_groups_ = std::max(run.groups, batch_groups_);
  image.first_layer = std::min(image.first_layer, run.first_layer);
  image.last_layer = std::max(image.last_layer, run.last_layer);

  UseTally& use = uses_[{instruction, image.number}];
  use.image = &image;
  use.compare = access.op.depth_reference != nullptr;
  use.filters.add(run.filters, weight_);
  for (uint32_t levels = run.level_mask; levels != 0; levels &= levels - 1) {
    const int level = std::countr_zero(levels);
    const LevelFootprint& footprint = run.levels[level];
    const LineCounts& lines = footprint.lines;
    const double sample_bytes = weight_ * kLineBytes * lines.new_to_sample;
    LevelTally& tally = image.levels[level];
    tally.layer_bytes = footprint.layer_bytes;
    tally.sample_bytes += sample_bytes;
    if (lines.shared_in_batch < kFurtherTapShare * lines.distinct) {
      tally.covered_bytes += weight_ * footprint.covered_bytes;
    }
    for (TrafficSums* sums : {&use.traffic, &total_}) {
      sums->group_bytes += weight_ * kLineBytes * lines.new_to_group;
      sums->sample_bytes += sample_bytes;
    }
  }
}

TextureProfile FootprintRecorder::Tally::profile_of(
    Uses::const_iterator first, Uses::const_iterator end,
    const std::vector<ImageTraffic>& traffic) const {
  FilterSums filters;
  TrafficByScale scales;
  const UseTally* most = &first->second;
  for (auto entry = first; entry != end; ++entry) {
    const UseTally& use = entry->second;
    if (use.filters.lanes > most->filters.lanes) most = &use;
    filters.add(use.filters, 1);
    scales.groups += use.traffic.group_bytes;
    scales.samples += use.traffic.sample_bytes;
    // An image's traffic is split among its instructions by which read each line first.
    const ImageTraffic& whole = traffic[use.image->number];
    const double share = use.traffic.sample_bytes / whole.sample_bytes;
    scales.neighbours += share * whole.neighbour_bytes;
    scales.compulsory += share * whole.compulsory_bytes;
  }
  const ImageTally& image = *most->image;
  TextureProfile profile{first->first.first, image.id, image.format, image.volume, most->compare};
  set_filter_means(filters, profile);
  profile.miss_bytes_per_run =
      texture_miss_curve(scales,
                         {total_.group_bytes / groups_, total_.sample_bytes / samples_,
                          bytes_between_repeats(traffic[image.number], traffic)},
                         filters.lanes);
  return profile;
}

std::vector<TextureProfile> FootprintRecorder::Tally::finish() const {
  std::vector<ImageTraffic> traffic(images_.size());
  for (const auto& [key, image] : images_) traffic[image.number] = image_traffic(image);
  std::vector<TextureProfile> profiles;
  for (auto first = uses_.begin(); first != uses_.end();) {
    const auto end = uses_.upper_bound({first->first.first, std::numeric_limits<uint32_t>::max()});
    profiles.push_back(profile_of(first, end, traffic));
    first = end;
  }
  return profiles;
}

FootprintRecorder::FootprintRecorder() : tally_(std::make_unique<Tally>()) {}
FootprintRecorder::~FootprintRecorder() = default;

void FootprintRecorder::begin_sample(double weight) { tally_->begin_sample(weight); }
void FootprintRecorder::begin_batch() { tally_->begin_batch(); }

void FootprintRecorder::record(uint32_t instruction, const Texture& texture, const Sampler& sampler,
                               const ImageOp& op) {
  tally_->record(instruction, {texture.levels(), sampler, op});
}

std::vector<TextureProfile> FootprintRecorder::finish() const { return tally_->finish(); }

}  // namespace tilecast::shader
