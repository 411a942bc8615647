#include "report/advice/advice.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "report/advice/rule.h"

namespace tilecast::report {
namespace {

// Smaller savings are not worth a reader's time. Traffic counts by itself because it costs power.
constexpr double kLeastTimeShare = 0.005;
constexpr double kLeastTrafficShare = 0.02;

struct Candidate {
  const Rule* rule = nullptr;
  Proposal proposal;
};

std::vector<Candidate> propose_all(const PricedFrame& frame) {
  const Inspection inspection{frame, ImageFlow(frame.workload)};
  std::vector<Candidate> candidates;
  for (const Rule* rule : all_rules()) {
    Proposal proposal = rule->propose(inspection);
    if (proposal.selection.passes.empty() && proposal.selection.draws.empty()) continue;
    candidates.push_back({rule, std::move(proposal)});
  }
  return candidates;
}

Estimate price_fix(const PricedFrame& frame, const Proposal& proposal, PricingCache& cache) {
  Workload workload = frame.workload;
  Gpu gpu = frame.gpu;
  if (proposal.stand_in) {
    proposal.stand_in(workload, gpu, proposal.selection);
  } else {
    edit_workload(workload, *proposal.what_if, proposal.selection);
  }
  if (proposal.changes_other_passes) return price(workload, gpu, cache);
  Estimate estimate = frame.estimate;
  reprice(estimate, proposal.selection.touched_passes(), workload, gpu, cache);
  return estimate;
}

bool is_worthwhile(const Finding& finding, const Estimate& before) {
  return finding.saved_ms > kLeastTimeShare * before.time_ms ||
         (finding.saved_ms >= 0 &&
          finding.saved_bytes > kLeastTrafficShare * before.dram.total_bytes());
}

}  // namespace

std::vector<Finding> advise(const PricedFrame& frame, PricingCache& cache, size_t most) {
  std::vector<Candidate> candidates = propose_all(frame);
  std::ranges::stable_sort(candidates, std::greater(),
                           [](const Candidate& candidate) { return candidate.proposal.most_ms; });
  std::vector<Finding> findings;
  for (auto& [rule, proposal] : candidates) {
    if (most == 0 || (findings.size() == most && proposal.most_ms < findings.back().saved_ms)) break;
    const Estimate fixed = price_fix(frame, proposal, cache);
    if (proposal.what_if) proposal.what_if->target = target_of(proposal.selection);
    Finding finding{rule->name,
                    rule->problem,
                    rule->fix,
                    std::move(proposal.objects),
                    std::move(proposal.selection),
                    std::move(proposal.what_if),
                    frame.estimate.time_ms - fixed.time_ms,
                    frame.estimate.dram.total_bytes() - fixed.dram.total_bytes()};
    if (!is_worthwhile(finding, frame.estimate)) continue;
    findings.push_back(std::move(finding));
    std::ranges::stable_sort(findings, std::greater(), [](const Finding& found) {
      return std::pair(found.saved_ms, found.saved_bytes);
    });
    if (findings.size() > most) findings.pop_back();
  }
  return findings;
}

}  // namespace tilecast::report
