// Tables for spreadsheets, pull requests and CI systems.
#pragma once

#include <span>
#include <string>

#include "report/study/budget.h"
#include "report/study/priced_frame.h"
#include "report/study/sweep.h"

namespace tilecast::report {

// A row for each draw and dispatch.
std::string draw_csv_header();
std::string draw_csv_rows(const PricedFrame& frame);

std::string sweep_csv(const Sweep& sweep);

std::string budget_markdown(std::span<const BudgetResult> results);
std::string budget_junit(std::span<const BudgetResult> results);

}  // namespace tilecast::report
