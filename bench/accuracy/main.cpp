// Holds the tile model against measurements of real devices, and brings docs/accuracy.md up to
// date.
#include <fmt/core.h>

#include <exception>

#include "base/error.h"
#include "base/files.h"
#include "bench/accuracy/tables.h"

namespace tilecast::bench {
namespace {

constexpr std::string_view kPage = "docs/accuracy.md";
constexpr std::string_view kPlot = "docs/accuracy.svg";

// Prints the table, and puts it in the page between <!-- NAME --> and <!-- end -->.
void publish(std::string_view name, const std::string& table) {
  fmt::print("\n{}", table);
  std::string page = read_file(kPage);
  const std::string marker = fmt::format("<!-- {} -->\n", name);
  const size_t start = page.find(marker);
  const size_t end = page.find("<!-- end -->", start);
  if (end == std::string::npos)
    throw InputError(fmt::format("{} has no place for the {} table", kPage, name));
  page.replace(start, end - start, marker + '\n' + table + '\n');
  write_file(kPage, page);
}

void run_accuracy(Captures captures, std::string_view only) {
  if (only.empty() || only == "glmark2") {
    const Glmark2Score score = score_glmark2(captures);
    fmt::print("{}", scene_rows(score));
    publish("runs", runs_table(score));
    publish("families", families_table(score));
    publish("values", values_table(score));
    write_file(kPlot, scatter_plot(score));
  }
  if (only.empty() || only == "experiments") {
    const std::vector<Difference> differences = compare_experiments(captures);
    fmt::print("\n{}", difference_rows(differences));
    publish("experiments", experiments_table(differences));
  }
  if (only.empty() || only == "orders")
    publish("orders", orders_table(compare_draw_orders(captures)));
}

}  // namespace
}  // namespace tilecast::bench

int main(int argc, char** argv) {
  const std::vector<std::string_view> arguments(argv + 1, argv + argc);
  const std::string_view only = arguments.size() == 3 ? arguments[2] : "";
  const bool known_part = only == "glmark2" || only == "experiments" || only == "orders";
  if (arguments.size() != 2 && !known_part) {
    fmt::print(stderr,
               "usage, from the project's root: accuracy_bench SHARED CAPTURE_FOLDER "
               "[glmark2|experiments|orders]\n");
    return 2;
  }
  try {
    tilecast::bench::run_accuracy({arguments[0], arguments[1]}, only);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "accuracy_bench: {}\n", error.what());
    return 2;
  }
}
