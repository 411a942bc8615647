// All that the panels share: the open frame, the GPU, the what-ifs and the selection. Only the
// interface's thread uses it. Nothing here throws: a failure becomes error(), and what was open
// stays.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gpu/schema.h"
#include "gui/model/focus.h"
#include "gui/model/jobs.h"
#include "gui/model/snapshot.h"
#include "report/advice/advice.h"

namespace tilecast::gui {

struct OpenOptions {
  std::optional<uint32_t> frame;  // the slowest if absent
  std::vector<report::WhatIf> what_ifs;
  std::string target;  // to select, written as for a what-if
};

class Session {
 public:
  // `wake` is called from any thread when jobs().poll() has work.
  Session(Gpu gpu, InputOptions input_options, std::function<void()> wake);
  ~Session();

  Jobs& jobs() { return jobs_; }

  // In the background, in place of any load that is under way.
  void open(const std::string& input, const OpenOptions& options = {});
  void open_for_comparison(const std::string& input);
  void cancel_loading();
  const Progress* loading() const { return loading_.get(); }

  // Null until something is open.
  const SharedSnapshot& snapshot() const { return snapshot_; }
  const std::shared_ptr<const Revision>& compared() const { return compared_; }
  // What-ifs that name a target do not carry over to another frame.
  void show_frame(size_t index);

  // These price again at once.
  void choose_gpu(const std::string& name_or_file);
  void set_gpu_value(KeyId key, double value);
  void reset_gpu();
  const Gpu& gpu() const { return gpu_; }
  const Gpu& unedited_gpu() const { return unedited_gpu_; }
  bool gpu_is_edited() const;
  void save_gpu(const std::filesystem::path& path);

  // Those asked for; the snapshot has them a little later. Targets refer to the captured frame.
  const std::vector<report::WhatIf>& what_ifs() const { return what_ifs_; }
  const report::WhatIf* find_what_if(report::Edit edit, std::string_view target) const;
  void add_what_if(const report::WhatIf& what_if);  // in place of that edit of that target
  void remove_what_if(report::Edit edit, const std::string& target);
  void clear_what_ifs();

  // Selects the objects of a finding about the captured frame, and shows the frame with its fix in
  // place of the last one previewed.
  void preview(const report::Finding& finding);

  const Focus& focus() const { return focus_; }
  uint64_t focus_serial() const { return focus_serial_; }
  void select(Focus focus);
  void select_pass(uint32_t pass) { select({.pass = pass}); }
  void select_draw(report::DrawRef ref);          // a picked pixel stays if it is in the same pass
  void mark(const report::Selection& selection);  // and selects the costliest of it

  const std::string& error() const { return error_; }
  void set_error(std::string message) { error_ = std::move(message); }

 private:
  void load(const std::string& input, const OpenOptions& options,
            std::function<void(Revision)> use);
  void start_revising();
  void show(Revision revision);
  void price_again();
  void attempt(const std::function<void()>& action);

  InputOptions input_options_;
  Gpu gpu_;
  Gpu unedited_gpu_;
  SharedSnapshot snapshot_;
  std::shared_ptr<const Revision> compared_;
  std::shared_ptr<Progress> loading_;
  uint64_t serial_ = 0;

  size_t frame_index_ = 0;
  std::vector<report::WhatIf> what_ifs_;
  std::optional<report::WhatIf> previewed_;
  bool revising_ = false;
  bool revision_is_stale_ = false;

  Focus focus_;
  uint64_t focus_serial_ = 0;
  std::string error_;
  Jobs jobs_;
};

}  // namespace tilecast::gui
