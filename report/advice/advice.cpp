#include "report/advice/advice.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "parallel/loops.h"
#include "report/advice/rule.h"

namespace tilecast::report {
namespace {

// Smaller savings are not worth a reader's time. Traffic counts by itself because it costs power.
constexpr double kLeastTimeShare = 0.005;
constexpr double kLeastTrafficShare = 0.02;

// Not the number of threads, so that the result does not depend on it.
constexpr size_t kPricedAtOnce = 4;

struct Candidate {
  const Rule* rule = nullptr;
  Proposal proposal;
};

std::vector<Candidate> propose_all(const PricedFrame& frame) {
  const Inspection inspection(frame);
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

Finding finding_of(const PricedFrame& frame, const Rule* rule, Proposal proposal,
                   PricingCache& cache) {
  const Estimate fixed = price_fix(frame, proposal, cache);
  if (proposal.what_if) proposal.what_if->target = target_of(proposal.selection);
  return {rule->name,
          rule->problem,
          rule->fix,
          std::move(proposal.objects),
          std::move(proposal.selection),
          std::move(proposal.what_if),
          frame.estimate.time_ms - fixed.time_ms,
          frame.estimate.dram.total_bytes() - fixed.dram.total_bytes()};
}

bool is_worthwhile(const Finding& finding, const Estimate& before) {
  return finding.saved_ms > kLeastTimeShare * before.time_ms ||
         (finding.saved_ms >= 0 &&
          finding.saved_bytes > kLeastTrafficShare * before.dram.total_bytes());
}

}  // namespace

std::vector<Finding> advise(const PricedFrame& frame, PricingCache& cache, size_t most) {
  std::vector<Candidate> waiting = propose_all(frame);
  const auto most_ms = [](const Candidate& candidate) { return candidate.proposal.most_ms; };
  std::ranges::stable_sort(waiting, std::greater(), most_ms);
  std::vector<Finding> findings;
  while (!waiting.empty() && most > 0) {
    const size_t known = findings.size();
    const size_t count = std::min(kPricedAtOnce, waiting.size());
    findings.resize(known + count);
    parallel_for(count, [&](size_t i) {
      findings[known + i] =
          finding_of(frame, waiting[i].rule, std::move(waiting[i].proposal), cache);
    });
    waiting.erase(waiting.begin(), waiting.begin() + count);
    std::erase_if(findings,
                  [&](const Finding& found) { return !is_worthwhile(found, frame.estimate); });
    std::ranges::stable_sort(findings, std::greater(), [](const Finding& found) {
      return std::pair(found.saved_ms, found.saved_bytes);
    });
    if (findings.size() < most) continue;
    findings.resize(most);
    std::erase_if(waiting,
                  [&](const Candidate& next) { return most_ms(next) < findings.back().saved_ms; });
  }
  return findings;
}

}  // namespace tilecast::report
