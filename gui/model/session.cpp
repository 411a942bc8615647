#include "gui/model/session.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/files.h"
#include "gpu/presets.h"

namespace tilecast::gui {

Session::Session(Gpu gpu, InputOptions input_options, std::function<void()> wake)
    : input_options_(std::move(input_options)),
      gpu_(gpu),
      unedited_gpu_(std::move(gpu)),
      jobs_(std::move(wake)) {}

Session::~Session() { cancel_loading(); }

void Session::open(const std::string& input, const OpenOptions& options) {
  load(input, options, [this, target = options.target](Revision revision) {
    frame_index_ = revision.frame_index;
    what_ifs_ = revision.what_ifs;
    previewed_.reset();
    show(std::move(revision));
    if (target.empty()) return;
    attempt([&] {
      const report::Selection chosen = report::select(*snapshot_->workload, target);
      if (chosen.passes.size() == 1) return select_pass(chosen.passes[0]);
      if (chosen.draws.size() == 1) return select_draw(chosen.draws[0]);
      mark(chosen);
    });
  });
}

void Session::open_for_comparison(const std::string& input) {
  load(input, {}, [this](Revision revision) {
    compared_ = std::make_shared<const Revision>(std::move(revision));
  });
}

void Session::load(const std::string& input, const OpenOptions& options,
                   std::function<void(Revision)> use) {
  cancel_loading();
  const auto progress = loading_ = std::make_shared<Progress>();
  progress->input = input;
  jobs_.start(
      [this, progress, options, use = std::move(use), gpu = gpu_]() -> Jobs::Finish {
        const auto document =
            std::make_shared<const Document>(load_document(input_options_, *progress));
        const size_t index = frame_to_show(*document, options.frame, gpu);
        return [this, progress, use, revision = revise(document, index, options.what_ifs, gpu)] {
          if (progress->cancelled) return;
          loading_.reset();
          error_.clear();
          use(revision);
        };
      },
      [this, progress](const std::string& message) {
        if (progress->cancelled) return;
        loading_.reset();
        error_ = message;
      });
}

void Session::cancel_loading() {
  if (loading_) std::exchange(loading_, nullptr)->cancelled = true;
}

void Session::show_frame(size_t index) {
  if (index == frame_index_ || index >= snapshot_->document->frames.size()) return;
  frame_index_ = index;
  std::erase_if(what_ifs_, [](const report::WhatIf& what_if) { return !what_if.target.empty(); });
  start_revising();
}

void Session::start_revising() {
  revision_is_stale_ = revising_;
  if (revising_) return;
  revising_ = true;
  const auto document = snapshot_->document;
  const auto go_on = [this] {
    revising_ = false;
    if (revision_is_stale_) start_revising();
  };
  jobs_.start(
      [=, this, index = frame_index_, what_ifs = what_ifs_, gpu = gpu_]() -> Jobs::Finish {
        return [=, this, revision = revise(document, index, what_ifs, gpu)] {
          if (document == snapshot_->document) show(revision);
          go_on();
        };
      },
      [=, this](const std::string& message) {
        error_ = message;
        if (!revision_is_stale_) {
          frame_index_ = snapshot_->frame_index;
          what_ifs_ = snapshot_->what_ifs;
        }
        go_on();
      });
}

void Session::show(Revision revision) {
  const bool same_frame = snapshot_ && snapshot_->document == revision.document &&
                          snapshot_->frame_index == revision.frame_index;
  Snapshot next{std::move(revision), gpu_};
  next.estimate = price(*next.workload, gpu_, *next.cache);
  next.serial = next.workload_serial = ++serial_;
  next.frame_serial = same_frame ? snapshot_->frame_serial : serial_;
  if (same_frame) {
    focus_ = carry(focus_, *snapshot_->workload, *next.workload);
  } else {
    select({});
  }
  snapshot_ = std::make_shared<const Snapshot>(std::move(next));
}

void Session::price_again() {
  if (!snapshot_) return;
  const Snapshot& last = *snapshot_;
  snapshot_ = std::make_shared<const Snapshot>(
      Snapshot{static_cast<const Revision&>(last), gpu_, price(*last.workload, gpu_, *last.cache),
               last.frame_serial, last.workload_serial, ++serial_});
}

void Session::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    error_ = error.what();
  }
}

void Session::choose_gpu(const std::string& name_or_file) {
  attempt([&] {
    unedited_gpu_ = load_gpu(name_or_file);
    reset_gpu();
  });
}

void Session::set_gpu_value(KeyId key, double value) {
  attempt([&] {
    const bool restored = value == get_value(unedited_gpu_, key);
    set_value(gpu_, key, value, restored ? unedited_gpu_.origins[key] : Origin{Evidence::kUser});
    price_again();
  });
}

void Session::reset_gpu() {
  gpu_ = unedited_gpu_;
  price_again();
}

bool Session::gpu_is_edited() const {
  for (KeyId key = 0; key < gpu_keys().size(); ++key) {
    if (get_value(gpu_, key) != get_value(unedited_gpu_, key)) return true;
  }
  return false;
}

void Session::save_gpu(const std::filesystem::path& path) {
  Gpu saved = gpu_;
  saved.name = path.stem().string();
  attempt([&] { write_file(path, to_toml(saved)); });
}

const report::WhatIf* Session::find_what_if(report::Edit edit, std::string_view target) const {
  const auto found = std::ranges::find_if(what_ifs_, [&](const report::WhatIf& what_if) {
    return what_if.edit == edit && what_if.target == target;
  });
  return found == what_ifs_.end() ? nullptr : &*found;
}

void Session::add_what_if(const report::WhatIf& what_if) {
  if (const report::WhatIf* same = find_what_if(what_if.edit, what_if.target)) {
    what_ifs_[same - what_ifs_.data()] = what_if;
  } else {
    what_ifs_.push_back(what_if);
  }
  start_revising();
}

void Session::remove_what_if(report::Edit edit, const std::string& target) {
  const report::WhatIf* found = find_what_if(edit, target);
  if (found == nullptr) return;
  what_ifs_.erase(what_ifs_.begin() + (found - what_ifs_.data()));
  start_revising();
}

void Session::clear_what_ifs() {
  what_ifs_.clear();
  start_revising();
}

void Session::preview(const report::Finding& finding) {
  if (previewed_) remove_what_if(previewed_->edit, previewed_->target);
  previewed_ = finding.what_if;
  if (previewed_) add_what_if(*previewed_);
  mark(carry({.marked = finding.selection}, snapshot_->original(), *snapshot_->workload).marked);
}

void Session::select(Focus focus) {
  focus_ = std::move(focus);
  ++focus_serial_;
}

void Session::select_draw(report::DrawRef ref) {
  select({ref.pass, ref.index, focus_.pass == ref.pass ? focus_.pixel : std::nullopt});
}

void Session::mark(const report::Selection& selection) {
  const Estimate& estimate = snapshot_->estimate;
  Focus focus{.marked = selection};
  if (!selection.passes.empty()) {
    focus.pass = std::ranges::max(selection.passes, {},
                                  [&](uint32_t pass) { return estimate.passes[pass].time_ms; });
  } else if (!selection.draws.empty()) {
    const report::DrawRef ref = std::ranges::max(selection.draws, {}, [&](report::DrawRef draw) {
      return report::cost_of(estimate, draw).time_ms;
    });
    focus.pass = ref.pass;
    focus.item = ref.index;
  }
  select(std::move(focus));
}

}  // namespace tilecast::gui
