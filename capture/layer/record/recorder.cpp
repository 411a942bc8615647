#include "capture/layer/record/recorder.h"

#include <utility>

#include "capture/layer/objects/layouts.h"

namespace tilecast::layer {

void commands_emitted(Recorder& recorder) {
  if (!recorder.writes.empty() || !recorder.late_fetches.empty()) recorder.fetched_sets.clear();
  for (auto* list : {&recorder.writes, &recorder.late_fetches}) {
    for (const auto& work : std::exchange(*list, {})) work();
  }
}

void will_write(Recorder& recorder, const BufferPart& part) {
  recorder.writes.emplace_back(
      [&recorder, part] { recorder.record.buffers.note_write(recorder.playback, part); });
}

void will_write(Recorder& recorder, const ImageRef& image, const VkImageSubresourceRange& range,
                std::optional<bool> carried) {
  FrameRecord& record = recorder.record;
  const VkImageSubresourceRange resolved = resolve_range(image->description, range);
  record.targets.preserve(recorder.playback, image, resolved);
  recorder.writes.emplace_back([&record, image, resolved, carried] {
    record.images.note_write(image, resolved);
    if (carried) record.targets.set_carried(image, resolved, *carried);
  });
}

void will_write_anything(Recorder& recorder) {
  recorder.writes.emplace_back([&recorder] {
    recorder.record.buffers.forget_all(recorder.playback);
    recorder.record.images.forget_all();
  });
}

void add_dependency(QueueProgress& progress, const Dependency& dependency) {
  progress.last_pass_open = false;
  for (Dependency& known : progress.dependencies) {
    if (known.after_pass == dependency.after_pass &&
        known.source_stages == dependency.source_stages &&
        known.destination_stages == dependency.destination_stages) {
      known.source_access |= dependency.source_access;
      known.destination_access |= dependency.destination_access;
      return;
    }
  }
  progress.dependencies.push_back(dependency);
}

uint32_t begin_pass(Recorder& recorder, PassKind kind, const std::string& object_name) {
  QueueProgress& progress = recorder.progress;
  std::string name = std::exchange(progress.unused_label, {});
  if (name.empty()) name = object_name;
  if (name.empty() && !progress.labels.empty()) name = progress.labels.back();
  if (name.empty() && !recorder.queue.labels.empty()) name = recorder.queue.labels.back();

  std::vector<Pass>& passes = recorder.record.frame.passes;
  passes.push_back({.kind = kind,
                    .name = std::move(name),
                    .queue = progress.number,
                    .submit = recorder.record.submit,
                    .dependencies = std::exchange(progress.dependencies, {})});
  progress.last_pass_open = kind != PassKind::kRender;
  return progress.last_pass = static_cast<uint32_t>(passes.size() - 1);
}

uint32_t join_pass(Recorder& recorder, PassKind kind) {
  const QueueProgress& progress = recorder.progress;
  const bool joins =
      progress.last_pass_open && recorder.record.frame.passes[progress.last_pass].kind == kind;
  return joins ? progress.last_pass : begin_pass(recorder, kind);
}

LabelId take_label(Recorder& recorder) {
  std::string path;
  const auto descend = [&](const std::string& name) {
    if (!path.empty() && !name.empty()) path += '/';
    path += name;
  };
  for (const std::string& name : recorder.queue.labels) descend(name);
  for (const std::string& name : recorder.progress.labels) descend(name);
  descend(std::exchange(recorder.progress.inserted_label, {}));
  return recorder.record.tables.label(path);
}

}  // namespace tilecast::layer
