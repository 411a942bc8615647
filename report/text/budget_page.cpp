#include "report/text/pages.h"

namespace tilecast::report {

std::string budget_page(std::span<const BudgetResult> results, const Style& style) {
  Page page(style);
  page.heading(verdict_of(results));
  Table table{{{"", Fit::kLeft},
               {"GPU", Fit::kLeft},
               {"limit", Fit::kShorten},
               {"value"},
               {"most"},
               {"", Fit::kLeft},
               {"frame"}}};
  constexpr uint32_t kUseBarWidth = 10;
  for (const BudgetResult& result : results) {
    const Ink ink = result.is_over() ? kBadInk : kGoodInk;
    const double used = result.most > 0 ? result.value / result.most : result.is_over();
    table.rows.push_back({{result.is_over() ? "OVER" : "ok", ink},
                          result.gpu,
                          result.subject(),
                          result.value_text(),
                          result.format(result.most),
                          page.bar({{used, ink}}, kUseBarWidth),
                          std::to_string(result.frame)});
  }
  page.table(table);
  return page.text();
}

}  // namespace tilecast::report
